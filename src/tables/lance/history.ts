// Which versions a dataset has, from a listing or by asking for manifests by name.

import { corrupt, DataError } from '../../errors.ts';
import { type DatasetFolder, readText } from '../../io/dataset-folder.ts';
import { probeEarlier, probeLatest } from '../versions/numbered.ts';
import { readManifest } from './manifest.ts';
import { versionIn } from './tags.ts';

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
  if (numbers.length === 0)
    throw corrupt('the dataset has no manifest in `_versions`', 'Open or copy the whole folder.');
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

  async function firstKnown(signal?: AbortSignal): Promise<number> {
    for (const clue of [hinted, copied, async () => opened, async () => 1]) {
      const version = await clue(folder, signal);
      if (version !== undefined && (await pathOf(version, signal))) return version;
    }
    throw new DataError('io', {
      reason: "the folder cannot be listed, and has no file that tells a table's latest version",
      advice:
        'For an Iceberg table, give the address of its current `.metadata.json` file. For a Lance dataset, name the version to open. Otherwise, download the folder.',
      remedy: 'choose-version',
    });
  }

  const latest = async (signal?: AbortSignal): Promise<number> =>
    probeLatest(await firstKnown(signal), (version) => pathOf(version, signal));

  async function numbers(signal?: AbortSignal): Promise<number[]> {
    const found = await probeEarlier(await latest(signal), (version) => pathOf(version, signal));
    if (opened !== undefined && !found.includes(opened)) found.push(opened);
    return found.sort((a, b) => a - b);
  }

  return { numbers, latest, pathOf };
}

async function hinted(folder: DatasetFolder, signal?: AbortSignal): Promise<number | undefined> {
  const reader = await folder.find(HINT, signal);
  return reader && versionIn(await readText(reader, signal));
}

async function copied(folder: DatasetFolder, signal?: AbortSignal): Promise<number | undefined> {
  const reader = await folder.find(LATEST_COPY, signal);
  return reader && (await readManifest(reader, signal)).version;
}
