// Node's modules are fetched when they are used, so that a bundler for the browser sees no import of them.

import type { Stats } from 'node:fs';
import { type DataError, type DataErrorParts, fileChanged } from '../errors.ts';
import { limitTo } from './limit.ts';
import type { PricedSource, ReadCost } from './source.ts';

export interface LocalFile {
  /** Absolute. */
  readonly path: string;
  /** For a file in a folder, its path from the folder's name down. */
  readonly name: string;
  readonly stats: Stats;
}

const DISK_COST: ReadCost = { gap: 64 * 2 ** 10, fullRead: 4 * 2 ** 20 };
/** Node takes a read's length as a 32-bit integer. */
const MAX_READ_BYTES = 2 ** 30;
/** Handing four calls to Node's threads costs many times more than reading such a file does. */
const SMALL_FILE_BYTES = 16 * 2 ** 10;

export const BROKEN_LINK: DataErrorParts = {
  reason: 'this link leads to nothing, so rows may be missing',
  advice: 'Restore its target, or remove the link.',
};

/** A file is open only while it is read, so that a folder of thousands needs few descriptors and none can leak. */
const withDescriptor = limitTo(16);

export function fileSource(file: LocalFile): PricedSource {
  return {
    name: file.name,
    size: file.stats.size,
    cost: DISK_COST,
    read: async (offset, length, signal) =>
      file.stats.size <= SMALL_FILE_BYTES
        ? readSmall(file, offset, length)
        : withDescriptor(() => readAt(file, offset, length), signal),
  };
}

const changed = (): DataError => fileChanged('changed or moved');

const isSame = (now: Stats, before: Stats): boolean => now.size === before.size && now.mtimeMs === before.mtimeMs;

function readSmall({ path, stats }: LocalFile, offset: number, length: number): Uint8Array {
  const { readFileSync, statSync } = process.getBuiltinModule('node:fs');
  try {
    const bytes = new Uint8Array(readFileSync(path).subarray(offset, offset + length));
    if (bytes.length === length && isSame(statSync(path), stats)) return bytes;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
  throw changed();
}

async function readAt({ path, stats }: LocalFile, offset: number, length: number): Promise<Uint8Array> {
  const { open } = process.getBuiltinModule('node:fs/promises');
  const handle = await open(path).catch((error) => Promise.reject(error.code === 'ENOENT' ? changed() : error));
  try {
    const bytes = new Uint8Array(length);
    for (let done = 0; done < length; ) {
      const { bytesRead } = await handle.read(bytes, done, Math.min(length - done, MAX_READ_BYTES), offset + done);
      if (bytesRead === 0) throw changed();
      done += bytesRead;
    }
    if (!isSame(await handle.stat(), stats)) throw changed();
    return bytes;
  } finally {
    await handle.close();
  }
}
