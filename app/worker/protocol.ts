// What the page and the worker say to each other.

import type { Data } from 'apache-arrow';
import type { Remote } from '../../src/remote/locate.ts';
import type { ColumnPath } from '../../src/table/path.ts';
import type { Progress } from '../../src/table/table.ts';
import type { Cell } from '../cells/cell.ts';

/** All that a worker needs to open a table. */
export interface Opening {
  readonly input: readonly File[] | Remote;
  /** Of a Lance dataset. */
  readonly version?: number;
  /** Where the rows are, if another worker has counted them. */
  readonly rowIndex?: unknown;
}

/** The calls that a worker can make to the page. */
export interface PageLink {
  emit(call: number, ...event: unknown[]): unknown;
  onOpening(progress: Progress): void;
  /** So many more bytes have come over the network. */
  onFetch(bytes: number): void;
}

export interface TableExtent {
  readonly name: string;
  readonly size: number;
  readonly version?: number;
  readonly isFolder?: boolean;
  /** Until `isCounted`, the rows that are known so far. */
  readonly numRows: number;
  readonly isCounted: boolean;
  /** The rows at which a read starts cheaply. */
  readonly boundaries: readonly number[];
  readonly rowIndex?: unknown;
}

/** `end` is exclusive. */
export interface RowRange {
  readonly start: number;
  readonly end: number;
}

export interface ChunkRequest extends RowRange {
  /** Rows before this one are always read. Those after it are read until `READ_BUDGET` is spent. */
  readonly needed: number;
}

/** The cost of one request's reading ahead. */
export const READ_BUDGET = 4 << 20;

export interface ChunkExtent extends RowRange {
  /** What the rows took to read, in decoded bytes or their worth in work. */
  readonly cost: number;
}

/** An Arrow array of small values, previews of large ones, or the reason why the rows cannot be read. */
export type ChunkContent = Data | Cell[] | { readonly error: string };

/** Takes each run of rows as it becomes ready. Comlink's handlers see only whole arguments, hence two. */
export type ChunkReceiver = (extent: ChunkExtent, content: ChunkContent) => void | Promise<void>;

export type ChunkReader = (
  source: ColumnPath,
  request: ChunkRequest,
  receive: ChunkReceiver,
  signal: AbortSignal,
) => Promise<void>;
