// Which versions a dataset has, from a listing or by asking for manifests by name.

import { corrupt, DataError } from '../../errors.ts';
import { rangeAt } from '../bytes.ts';
import { readMetadata } from '../file.ts';
import type { DatasetFolder } from './folder.ts';
import { readManifest } from './manifest.ts';

export interface History {
  /** Oldest first. */
  numbers(signal?: AbortSignal): Promise<number[]>;
  latest(signal?: AbortSignal): Promise<number>;
  /** Undefined if there is no such version. */
  pathOf(version: number, signal?: AbortSignal): Promise<string | undefined>;
}

const LAST = 2n ** 64n - 1n;
const HINT = '_versions/latest_version_hint.json';
const LATEST_COPY = '_latest.manifest';
/** A clean-up spares tagged versions, so past the first missing one these distances are tried too. */
const LOOK_AHEAD = [2, 3, 4, 8, 16, 32, 64, 128, 256];
/** How many versions are asked for at once, and how many at most, when walking back. */
const WALK = { step: 16, most: 1024 };

/** A manifest is named by its version, or by 20 digits that count down so that the latest is listed first. */
const NAMINGS = [
  (version: number): string => `_versions/${version}.manifest`,
  (version: number): string => `_versions/${LAST - BigInt(version)}.manifest`,
];

export function listedHistory(paths: Iterable<string>): History {
  const byVersion = new Map<number, string>();
  for (const path of paths) {
    const digits = /^_versions\/(\d+)\.manifest$/.exec(path)?.[1];
    if (digits) byVersion.set(Number(digits.length === 20 ? LAST - BigInt(digits) : digits), path);
  }
  const numbers = [...byVersion.keys()].sort((a, b) => a - b);
  if (numbers.length === 0) throw corrupt('the dataset has no manifest in `_versions`. Open or copy the whole folder.');
  return {
    numbers: async () => numbers,
    latest: async () => numbers[numbers.length - 1],
    pathOf: async (version) => byVersion.get(version),
  };
}

/** `opened` is a version that the caller names. It is a place to start from where there is no other. */
export function probedHistory(folder: DatasetFolder, opened?: number): History {
  let namings = NAMINGS;

  async function pathOf(version: number, signal?: AbortSignal): Promise<string | undefined> {
    if (!Number.isSafeInteger(version) || version < 1) return undefined;
    for (const naming of namings) {
      if (!(await folder.find(naming(version), signal))) continue;
      namings = [naming];
      return naming(version);
    }
    return undefined;
  }

  async function present(versions: number[], signal?: AbortSignal): Promise<number[]> {
    const paths = await Promise.all(versions.map((version) => pathOf(version, signal)));
    return versions.filter((_, i) => paths[i]);
  }

  async function firstKnown(signal?: AbortSignal): Promise<number> {
    for (const clue of [hinted, copied, async () => opened, async () => 1]) {
      const version = await clue(folder, signal);
      if (version !== undefined && (await pathOf(version, signal))) return version;
    }
    throw new DataError(
      'io',
      'the folder cannot be listed, and it has no Lance version hint, `_latest.manifest` or version 1 to count from. ' +
        'If it is a Lance dataset, name the version to open, or download the folder.',
    );
  }

  /** Versions count up by one, so the latest is the one whose successor is missing. */
  async function latest(signal?: AbortSignal): Promise<number> {
    for (let version = await firstKnown(signal); ; ) {
      let step = 1;
      for (; await pathOf(version + step, signal); step *= 2) version += step;
      for (step /= 2; step >= 1; step /= 2) if (await pathOf(version + step, signal)) version += step;
      const ahead = LOOK_AHEAD.map((distance) => version + distance);
      const later = await present(ahead, signal);
      if (later.length === 0) return version;
      version = Math.max(...later);
    }
  }

  async function numbers(signal?: AbortSignal): Promise<number[]> {
    const found: number[] = [];
    for (let top = await latest(signal); top > 0 && found.length < WALK.most; top -= WALK.step) {
      const below = Array.from({ length: WALK.step }, (_, i) => top - i);
      const older = await present(below, signal);
      if (older.length === 0) break;
      found.push(...older);
    }
    if (opened !== undefined && !found.includes(opened)) found.push(opened);
    return found.sort((a, b) => a - b);
  }

  return { numbers, latest, pathOf };
}

async function hinted(folder: DatasetFolder, signal?: AbortSignal): Promise<number | undefined> {
  const reader = await folder.find(HINT, signal);
  const text = reader && new TextDecoder().decode(await readMetadata(reader, rangeAt(0, reader.size), signal));
  const digits = text?.match(/"version"\s*:\s*(\d+)/)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

async function copied(folder: DatasetFolder, signal?: AbortSignal): Promise<number | undefined> {
  const reader = await folder.find(LATEST_COPY, signal);
  return reader && (await readManifest(reader, signal)).version;
}
