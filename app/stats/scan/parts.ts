import { splitRows } from '../../jobs/parts.ts';
import type { RowRange, TableExtent } from '../../worker/protocol.ts';

const PARTS_PER_WORKER = 8;
const LEAST_PIECE_ROWS = 100_000;

/**
 * The runs of rows that workers take in turn. A start within a group costs a walk through the pages before it, so
 * groups are cut only where a worker would be idle, and never where that walk crosses a network.
 */
export function partsOf(
  extent: Pick<TableExtent, 'numRows' | 'boundaries'>,
  workers: number,
  isRemote: boolean,
): RowRange[] {
  const cheap = new Set([0, ...extent.boundaries]);
  const starts = splitRows(extent, PARTS_PER_WORKER * workers).flatMap(({ start }) => (cheap.has(start) ? start : []));
  const parts = starts.map((start, i) => ({ start, end: starts[i + 1] ?? extent.numRows }));
  const lastRound = isRemote ? [] : parts.splice(parts.length - (parts.length % workers));
  for (const { start, end } of lastRound) {
    const most = Math.max(1, Math.floor((end - start) / LEAST_PIECE_ROWS));
    const pieces = Math.min(most, Math.ceil(workers / lastRound.length));
    const edge = (piece: number): number => start + Math.round(((end - start) * piece) / pieces);
    for (let piece = 0; piece < pieces; piece++) parts.push({ start: edge(piece), end: edge(piece + 1) });
  }
  return parts;
}
