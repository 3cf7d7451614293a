import { isRemote } from '../file/source.ts';
import type { OpenFile } from '../file/store.ts';
import type { Places } from './sql-source.ts';

export function placesOf({ source, input }: OpenFile): Places {
  if (!('remote' in input)) {
    // The source also has the files that were left out of the table.
    return new Map((source.kind === 'files' ? source.files : input).map(({ name }) => [name, name]));
  }
  const files = input.remote === 'file' ? [input.file] : input.remote === 'folder' ? input.files : [];
  return new Map(files.map(({ name, url }) => [name, isRemote(source) ? url : name]));
}
