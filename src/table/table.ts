import type { RecordBatch, Schema } from 'apache-arrow';
import type { Range } from '../io/ranges.ts';
import type { Projection } from './projection.ts';

/**
 * What each format implements; all else is written once, above it.
 * Batches keep to one layout for each kind of value: 32-bit offsets, and no view types.
 */
export interface Table {
  readonly name: string;
  readonly schema: Schema;
  readonly numRows: number;
  /** Gives the rows of the request in order. No batch is empty. */
  read(request: ReadRequest): AsyncIterable<RecordBatch>;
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
