import { corrupt } from '../../errors.ts';
import type { SourceReader } from '../../io/reader.ts';

/** Gives the file at a path from the dataset's folder, or undefined if there is none. */
export type FindFile = (relativePath: string, signal?: AbortSignal) => Promise<SourceReader | undefined>;

/** The files of a dataset. Each is looked for until it is found, and then kept. */
export class DatasetFolder {
  readonly name: string;
  readonly #find: FindFile;
  readonly #found: Map<string, SourceReader>;

  constructor(name: string, find: FindFile, known = new Map<string, SourceReader>()) {
    this.name = name;
    this.#find = find;
    this.#found = known;
  }

  /** Of a file that has been found. */
  sizeOf(path: string): number | undefined {
    return this.#found.get(path)?.size;
  }

  async find(path: string, signal?: AbortSignal): Promise<SourceReader | undefined> {
    const reader = this.#found.get(path) ?? (await this.#find(path, signal));
    if (reader && !this.#found.has(path)) this.#found.set(path, reader);
    return this.#found.get(path);
  }

  async require(path: string, signal?: AbortSignal): Promise<SourceReader> {
    const reader = await this.find(path, signal);
    if (!reader) throw corrupt(`the dataset's file \`${path}\` is missing. Open or copy the whole folder.`);
    return reader;
  }
}
