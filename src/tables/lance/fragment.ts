import { corrupt, locating } from '../../errors.ts';
import { type LanceFile, readLanceFile } from '../../formats/lance/file.ts';
import { type Leaf, leavesOf } from '../../formats/lance/leaves.ts';
import type { DatasetFolder } from '../../io/dataset-folder.ts';
import { readDeletions } from './deletions.ts';
import type { DataFileEntry, FragmentEntry } from './manifest.ts';

/** Opens a fragment's files when they are first needed. Only successes are kept, since a read may be cancelled. */
export class Fragment {
  readonly entry: FragmentEntry;
  readonly #folder: DatasetFolder;
  readonly #files = new Map<DataFileEntry, LanceFile>();
  #deleted?: Uint32Array;

  constructor(folder: DatasetFolder, entry: FragmentEntry) {
    this.#folder = folder;
    this.entry = entry;
  }

  async deletedRows(signal?: AbortSignal): Promise<Uint32Array> {
    const { deletions } = this.entry;
    if (!deletions) return new Uint32Array(0);
    this.#deleted ??= await readDeletions(await this.#folder.require(deletions.path, signal), this.entry, signal);
    return this.#deleted;
  }

  async countDeleted(signal?: AbortSignal): Promise<number> {
    const count = this.entry.deletions?.count || (await this.deletedRows(signal)).length;
    if (count > this.entry.storedRows) throw corrupt(`fragment ${this.entry.id} has more deleted rows than rows`);
    return count;
  }

  /** The leaves of the files that hold any of the fields `ids`. */
  async leaves(ids: ReadonlySet<number>, signal?: AbortSignal): Promise<Leaf[]> {
    const entries = this.entry.files.filter(({ columns }) => [...columns.keys()].some((id) => ids.has(id)));
    const leaves = entries.map(async (entry) => leavesOf(await this.#open(entry, signal), entry.columns));
    return (await Promise.all(leaves)).flat();
  }

  async #open(entry: DataFileEntry, signal?: AbortSignal): Promise<LanceFile> {
    const reader = await this.#folder.require(entry.path, signal);
    return locating(reader.name, async () => {
      const dataset = { folder: this.#folder, path: entry.path };
      const file = this.#files.get(entry) ?? { ...(await readLanceFile(reader, signal)), dataset };
      if (file.numRows !== this.entry.storedRows)
        throw corrupt(`the file has ${file.numRows} rows, but the manifest says ${this.entry.storedRows}`);
      this.#files.set(entry, file);
      return file;
    });
  }
}
