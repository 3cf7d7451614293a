// From a path in a table's metadata to a file in its folder. Such a path is never fetched: the table may have moved.

import { located, locating } from '../../errors.ts';
import { openParquet } from '../../formats/parquet/open.ts';
import { type DatasetFolder, missingFile } from '../../io/dataset-folder.ts';
import type { SourceReader } from '../../io/reader.ts';
import type { Table } from '../../table/table.ts';

/** `s3://bucket/a`, `file:///a`, `file:/a` and `/a` all give `/a`. */
export const withoutHost = (path: string): string => path.replace(/^[a-z][a-z\d+.-]*:(\/\/[^/]*|(?=\/))/i, '');

/** A path from each of its folders down, the longest first. */
export function tailsOf(path: string): string[] {
  const parts = path.split('/').filter((part) => part !== '' && part !== '.');
  return parts.map((_, i) => parts.slice(i).join('/')).slice(parts.lastIndexOf('..') + 1);
}

export class RecordedFile {
  readonly #folder: DatasetFolder;
  readonly #paths: readonly string[];

  /** `paths` are where it may be, the likeliest first. If a listing shows that it is lost, this throws. */
  constructor(folder: DatasetFolder, paths: readonly string[]) {
    const { listing } = folder;
    this.#folder = folder;
    this.#paths = listing ? paths.filter((path) => listing.has(path)).slice(0, 1) : paths;
    if (this.#paths.length === 0) throw missingFile(paths[0] ?? '');
  }

  /** From the folder's name down. */
  get name(): string {
    return `${this.#folder.name}/${this.#paths[0]}`;
  }

  /** The same in every version. */
  get path(): string {
    return this.#paths[0];
  }

  /** Whatever `read` throws is given the file as its place. */
  async use<T>(signal: AbortSignal | undefined, read: (reader: SourceReader) => Promise<T>): Promise<T> {
    for (const path of this.#paths) {
      const reader = await this.#folder.find(path, signal);
      if (reader) return locating(reader.name, async () => read(reader));
    }
    throw located(missingFile(this.path), this.#folder.name);
  }

  openParquet(signal?: AbortSignal): Promise<Table> {
    return this.use(signal, (reader) => openParquet(reader, { signal }));
  }
}
