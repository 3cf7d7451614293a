import type { RecordBatch, Schema } from 'apache-arrow';

/** A column or struct field: its name, or its position where names repeat. */
export type ColumnName = string | number;

export interface ScanOptions {
  /** In this order. `['geo', 'lat']` gives the struct `geo` with only `lat`. */
  columns?: readonly (ColumnName | readonly ColumnName[])[];
  /** `end` is exclusive. */
  rows?: { start: number; end: number };
  /** The most rows in a batch. A batch also ends at a byte budget. */
  chunkSize?: number;
  signal?: AbortSignal;
}

export interface OpenOptions {
  signal?: AbortSignal;
}

/** An open file. */
export interface Dataset {
  /** The types of every batch of a plain scan. */
  readonly schema: Schema;
  readonly numRows: number;
  /** A batch stays valid after the next is read. */
  scan(options?: ScanOptions): AsyncIterable<RecordBatch>;
}
