import { DataError, ioError } from '../errors.ts';
import { BROKEN_LINK, fileSource, type LocalFile } from '../io/local-file.ts';
import { fileAddress, isAddress } from '../remote/address.ts';
import type { Input } from './dataset.ts';
import { listPaths } from './list-path.ts';

/** What a string names in Node: a file, a folder or an address. */
export async function inputAt(path: string): Promise<Input> {
  if (!globalThis.process?.getBuiltinModule) {
    throw ioError('A path can be opened only in Node', 'In a browser, pass a File, a Blob or a URL object.');
  }
  return isAddress(path) ? fileAddress(path) : sourcesOf(await localFilesAt([path]));
}

/** A file, or those of a folder. It can be posted, so that every thread reads the same files. */
export type LocalInput = LocalFile | readonly LocalFile[];

export async function localFilesAt(paths: readonly string[]): Promise<LocalInput> {
  const found = await listPaths(paths);
  if (!('files' in found)) return found;
  if (found.missingParts.length > 0) throw new DataError('io', { place: found.missingParts[0], ...BROKEN_LINK });
  if (found.files.length === 0) throw new DataError('io', { place: paths[0], reason: 'the folder has no files' });
  return found.files;
}

export const sourcesOf = (input: LocalInput): Input => ('path' in input ? fileSource(input) : input.map(fileSource));

/** Undefined if all are on this computer. */
export function addressesAmong(paths: readonly string[]): URL[] | undefined {
  if (!paths.some(isAddress)) return undefined;
  if (!paths.every(isAddress))
    throw new DataError('query', 'One table cannot be made of both addresses and local paths.');
  return paths.map(fileAddress);
}
