import type { RecordBatch, Schema } from 'apache-arrow';
import type { ByteSource } from '../io/source.ts';
import type { RemoteOptions } from '../remote/options.ts';

/** A file, the files of a folder, or their addresses. */
export type Input = Blob | URL | ByteSource | readonly (File | ByteSource)[] | readonly URL[];

/** A column or struct field: its name, or its position where names repeat. */
export type ColumnName = string | number;

export interface ScanOptions {
  /** In this order. `['geo', 'lat']` gives the struct `geo` with only `lat`. */
  columns?: readonly (ColumnName | readonly ColumnName[])[];
  /** Of the data, before the filter. `end` is exclusive. */
  rows?: { start: number; end: number };
  /** A SQL predicate. Its columns need not be among `columns`. */
  filter?: string;
  /** The most rows in a batch. A batch also ends at a byte budget. */
  chunkSize?: number;
  /** `shredded` gives a Variant column as it is stored. */
  variants?: 'unshredded' | 'shredded';
  signal?: AbortSignal;
}

export interface OpenOptions extends RemoteOptions {
  signal?: AbortSignal;
  /** Called while rows are counted, where that is slow. */
  onProgress?: (progress: { readonly done: number; readonly total: number }) => void;
  /** A Lance dataset's version; by default the latest. */
  version?: number;
}

/** An open file. */
export interface Dataset {
  /** The types of every batch of a plain scan. */
  readonly schema: Schema;
  readonly numRows: number;
  /** A batch stays valid after the next is read. */
  scan(options?: ScanOptions): AsyncIterable<RecordBatch>;
}
