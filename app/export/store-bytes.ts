// Runs in a worker, where a file can be written in place.

import { DataError } from '../../src/errors.ts';
import { sizeText } from '../../src/values/bytes-text.ts';
import { exportsFolder } from './storage.ts';

/** TypeScript has these only among the types of a worker. */
interface SyncFileHandle extends FileSystemFileHandle {
  createSyncAccessHandle(): Promise<{ write(bytes: Uint8Array): number; close(): void }>;
}

const BLOCK_BYTES = 4 * 2 ** 20;

/** Each write has a cost to start, and writers give many small pieces. A block is valid until the next is asked for. */
async function* inBlocks(pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const block = new Uint8Array(BLOCK_BYTES);
  let filled = 0;
  for await (const piece of pieces) {
    for (let at = 0; at < piece.length; ) {
      const part = piece.subarray(at, at + BLOCK_BYTES - filled);
      block.set(part, filled);
      at += part.length;
      filled = (filled + part.length) % BLOCK_BYTES;
      if (filled === 0) yield block;
    }
  }
  yield block.subarray(0, filled);
}

const storageFull = (written: number): DataError =>
  new DataError(
    'limit',
    `The browser's storage was full after ${sizeText(written)}. Free some disk space, leave a private window, or use \`marquetry convert\`.`,
  );

/** Gives the bytes as a file of private storage, which the caller removes, or as a plain blob where there is none. */
export async function storeBytes(name: string, pieces: AsyncIterable<Uint8Array>): Promise<Blob> {
  const folder = await exportsFolder();
  if (!folder) {
    const parts: Blob[] = [];
    for await (const block of inBlocks(pieces)) parts.push(new Blob([block]));
    return new Blob(parts);
  }
  let written = 0;
  try {
    const file = (await folder.getFileHandle(name, { create: true })) as SyncFileHandle;
    const access = await file.createSyncAccessHandle();
    try {
      for await (const block of inBlocks(pieces)) {
        if (access.write(block) !== block.length) throw storageFull(written);
        written += block.length;
      }
    } finally {
      access.close();
    }
    return await file.getFile();
  } catch (error) {
    throw (error as DOMException).name === 'QuotaExceededError' ? storageFull(written) : error;
  }
}
