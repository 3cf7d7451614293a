import type { RecordBatch, Schema } from 'apache-arrow';
import type { Range } from '../io/ranges.ts';
import type { FolderFacts } from './files.ts';
import type { Layout } from './layout.ts';
import type { Projection } from './projection.ts';
import type { Zone, ZoneRequest } from './zones.ts';

/**
 * What each format implements; all else is written once, above it.
 * Batches keep to one layout for each kind of value: 32-bit offsets, and no view types.
 */
export interface Table {
  readonly name: string;
  /** As stored: a Variant column keeps its shredded form. */
  readonly schema: Schema;
  /** While `counter` is not done, the rows that are known so far. */
  readonly numRows: number;
  /** Set where counting rows is slow. */
  readonly counter?: RowCounter;
  /** Of its files, in bytes. */
  readonly size: number;
  /** Gives the rows of the request in order. No batch is empty. */
  read(request: ReadRequest): AsyncIterable<RecordBatch>;
  /** The rows at which a read starts cheaply, such as each row group's first. Work is split there. */
  boundaries(): readonly number[];
  /** What the format's indexes say of a column, without reading its rows. */
  zones?(request: ZoneRequest): Promise<Zone[]>;
  layout(signal?: AbortSignal): Promise<Layout>;
  /** The program that wrote the file, where it says. */
  readonly writer?: string;
  /** Set where several files are united. */
  folder?(): FolderFacts;
  /** Where a table keeps its history: the version that is open, and all of them, oldest first. */
  readonly version?: number;
  versions?(signal?: AbortSignal): Promise<TableVersion[]>;
}

/** Plain data, so that it can be posted. */
export interface TableVersion {
  readonly number: number;
  /** When it was committed, in milliseconds since 1970. */
  readonly time?: number;
  readonly liveRows: number;
  readonly deletedRows: number;
}

export interface ReadRequest {
  readonly columns: readonly Projection[];
  /** In order, apart, and within the table. */
  readonly rows: readonly Range[];
  /** The most rows in a batch. */
  readonly chunkSize: number;
  /** About the most bytes in a batch, unless one row is larger. */
  readonly chunkBytes: number;
  /** Lets a leaf come as a Dictionary in any batch where it is stored as one. The batch's schema says so. */
  readonly keepDictionaries?: boolean;
  readonly signal?: AbortSignal;
}

export const DEFAULT_CHUNK = { chunkSize: 65_536, chunkBytes: 8 * 2 ** 20 } as const;

export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface RowCounter {
  readonly isDone: boolean;
  /** Counts the rest. The table's `numRows` grows, and it can be read, meanwhile. */
  count(options: { signal?: AbortSignal; onProgress?: (progress: Progress) => void }): Promise<void>;
  /** The positions that counting found, to be posted to another worker and given to its opener as `rowIndex`. */
  save(): unknown;
}

export interface TableOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** A Lance dataset's version; by default the latest. */
  readonly version?: number;
  /** From `RowCounter.save` on the same input. */
  readonly rowIndex?: unknown;
  /** Gives a row that cannot be parsed as a marked value, where a strict read fails. */
  readonly markBadRows?: boolean;
  /** Opens a folder in spite of trouble, such as a file that is cut short, and tells of it in the notices. */
  readonly allowBadFiles?: boolean;
  /** Gives a table of several files a last column with each row's file, which prunes as a partition does. */
  readonly fileColumn?: boolean;
}
