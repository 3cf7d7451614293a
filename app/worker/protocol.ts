// What the page and the worker say to each other.

import type { Data } from 'apache-arrow';
import type { Cell } from '../cells/cell.ts';
import type { ColumnSource } from '../view/state.ts';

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
  source: ColumnSource,
  request: ChunkRequest,
  receive: ChunkReceiver,
  signal: AbortSignal,
) => Promise<void>;
