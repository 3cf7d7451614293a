import type { RowRange, TableExtent } from '../worker/protocol.ts';

/** A part smaller than this is not worth a message to a worker. */
const LEAST_ROWS = 50_000;
/** Starting a part within a group costs a walk to its first page, which only this many rows repay. */
const LEAST_ROWS_WITHIN_GROUP = 1_000_000;

/** Splits a table into about `count` runs of rows for the pool, at rows where a read starts cheaply if it can. */
export function splitRows(
  { numRows, boundaries }: Pick<TableExtent, 'numRows' | 'boundaries'>,
  count: number,
): RowRange[] {
  const wanted = Math.max(LEAST_ROWS, numRows / count);
  const parts: RowRange[] = [];
  let start = 0;
  for (const end of [...boundaries, numRows]) {
    const length = end - start;
    if (length === 0 || (length < wanted && end < numRows)) continue;
    const pieces = Math.max(1, Math.floor(length / Math.max(wanted, LEAST_ROWS_WITHIN_GROUP)));
    const edge = (piece: number): number => start + Math.round((length * piece) / pieces);
    for (let piece = 0; piece < pieces; piece++) parts.push({ start: edge(piece), end: edge(piece + 1) });
    start = end;
  }
  return parts;
}
