import { open } from 'node:fs/promises';
import type { Input } from '../dataset/dataset.ts';
import { DataError } from '../errors.ts';
import { limitTo } from '../io/limit.ts';
import type { PricedSource, ReadCost } from '../io/source.ts';
import { fileAddress } from '../remote/address.ts';
import { filesAt, type LocalFile } from './files.ts';

const DISK_COST: ReadCost = { gap: 64 * 2 ** 10, fullRead: 4 * 2 ** 20 };

/** A file is open only while it is read, so that a folder of thousands needs few descriptors. */
const withDescriptor = limitTo(16);

export const isAddress = (path: string): boolean => /^[a-z\d]{2,}:\/\//i.test(path);

/** What a path on the command line names: a file, a folder or a URL. */
export async function inputAt(path: string): Promise<Input> {
  if (isAddress(path)) return fileAddress(path);
  const found = await filesAt(path);
  return Array.isArray(found) ? found.map(fileSource) : fileSource(found);
}

function fileSource(file: LocalFile): PricedSource {
  return {
    name: file.name,
    size: file.stats.size,
    cost: DISK_COST,
    read: (offset, length) => withDescriptor(() => readAt(file, offset, length)),
  };
}

async function readAt({ path, stats }: LocalFile, offset: number, length: number): Promise<Uint8Array> {
  const handle = await open(path);
  try {
    const bytes = new Uint8Array(length);
    const { bytesRead } = await handle.read(bytes, 0, length, offset);
    const { size, mtimeMs } = await handle.stat();
    if (size !== stats.size || mtimeMs !== stats.mtimeMs) {
      throw new DataError('io', 'the file changed while it was being read. Run the command again.');
    }
    return bytes.subarray(0, bytesRead);
  } finally {
    await handle.close();
  }
}
