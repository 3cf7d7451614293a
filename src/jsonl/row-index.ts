import type { Form } from './form.ts';
import { type Checkpoint, type Splitter, startOf } from './splitter.ts';
import { PIECE_BYTES } from './text.ts';

/** What counting has found so far. Plain data, so that it can be posted. */
export interface RowIndex {
  readonly form: Form;
  readonly isGzip: boolean;
  isDone: boolean;
  rows: number;
  textBytes: number;
  /** In order, and at least `spacing` bytes of text apart. */
  checkpoints: Checkpoint[];
  spacing: number;
}

/** One in a gzip member takes 33 KiB, so these come to 17 MiB. */
const MOST_GZIP_CHECKPOINTS = 512;
const MOST_PLAIN_CHECKPOINTS = 8192;

export function newIndex(form: Form, isGzip: boolean): RowIndex {
  const spacing = isGzip ? 4 * PIECE_BYTES : PIECE_BYTES;
  return { form, isGzip, isDone: false, rows: 0, textBytes: 0, checkpoints: [startOf(form)], spacing };
}

/** Notes how far `splitter` has come. When there are too many checkpoints, every other one is dropped. */
export function noteProgress(index: RowIndex, splitter: Splitter): void {
  index.rows = Math.max(index.rows, splitter.rowsEnded);
  index.textBytes = Math.max(index.textBytes, splitter.textBytes);
  index.isDone ||= splitter.isDone;
  if (splitter.textBytes < checkpointBefore(index, Infinity).textBytes + index.spacing) return;
  index.checkpoints.push(splitter.checkpoint());
  if (index.checkpoints.length <= (index.isGzip ? MOST_GZIP_CHECKPOINTS : MOST_PLAIN_CHECKPOINTS)) return;
  index.checkpoints = index.checkpoints.filter((_, position) => position % 2 === 0);
  index.spacing *= 2;
}

/** The last checkpoint that comes before the start of `row`. */
export function checkpointBefore({ checkpoints }: RowIndex, row: number): Checkpoint {
  let low = 0;
  for (let high = checkpoints.length; high - low > 1; ) {
    const middle = (low + high) >>> 1;
    if (checkpoints[middle].firstRow <= row) low = middle;
    else high = middle;
  }
  return checkpoints[low];
}
