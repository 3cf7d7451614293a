// Which rows of a column to ask the worker for next.

import { indexFrom, type Range } from '../../../src/io/ranges.ts';
import { type ChunkRequest, READ_BUDGET } from '../../worker/protocol.ts';

/** A read decodes a whole page however few rows it asks for, so it asks for several screens. */
const LONGEST_SPAN = 384;
/** Rows that lie apart may cost a page each. */
const LONGEST_SCATTERED_SPAN = 96;

export interface Demand {
  readonly visible: Range;
  readonly rowCount: number;
  readonly direction: 'down' | 'up';
  /** Whether neighbouring rows may lie far apart in the file, as they do after a filter or a sort. */
  readonly isScattered: boolean;
}

/** How many rows one read can afford. */
function spanOf({ isScattered }: Demand, rowCost: number | undefined): number {
  // Scattered rows are read all at once, so the worker cannot stop at its budget.
  if (rowCost === undefined) return isScattered ? 1 : LONGEST_SPAN;
  return Math.max(1, Math.min(isScattered ? LONGEST_SCATTERED_SPAN : LONGEST_SPAN, Math.floor(READ_BUDGET / rowCost)));
}

/** The visible rows and the margin around them that is kept ready. Nothing is read ahead at an unknown cost. */
export function readyRange(demand: Demand, rowCost: number | undefined): Range {
  const { visible, rowCount } = demand;
  const margin = rowCost === undefined ? 0 : spanOf(demand, rowCost) >> 1;
  return { start: Math.max(0, visible.start - margin), end: Math.min(rowCount, visible.end + margin) };
}

/** The whole runs of missing rows that reach into `rows`. */
function gapsIn(held: readonly Range[], rows: Range, rowCount: number): Range[] {
  const gaps: Range[] = [];
  for (let index = indexFrom(held, rows.start); index <= held.length; index++) {
    const start = held[index - 1]?.end ?? 0;
    const end = held[index]?.start ?? rowCount;
    if (start >= rows.end) break;
    if (Math.max(start, rows.start) < Math.min(end, rows.end)) gaps.push({ start, end });
  }
  return gaps;
}

/** Visible rows come first, then the margin that the user is moving towards, then the other. */
export function nextRead(held: readonly Range[], demand: Demand, rowCost?: number): ChunkRequest | undefined {
  const { visible, rowCount, direction } = demand;
  const span = spanOf(demand, rowCost);

  function downwards(rows: Range): ChunkRequest | undefined {
    const gap = gapsIn(held, rows, rowCount).at(0);
    if (!gap) return undefined;
    const start = Math.max(gap.start, rows.start);
    const needed = Math.min(gap.end, rows.end);
    return { start, needed, end: Math.min(gap.end, Math.max(needed, start + span)) };
  }
  function upwards(rows: Range): ChunkRequest | undefined {
    const gap = gapsIn(held, rows, rowCount).at(-1);
    if (!gap) return undefined;
    const end = Math.min(gap.end, rows.end);
    return { start: Math.max(gap.start, Math.min(rows.start, end - span)), needed: end, end };
  }

  const ready = readyRange(demand, rowCost);
  const below = downwards({ start: visible.end, end: ready.end });
  const above = upwards({ start: ready.start, end: visible.start });
  if (direction === 'up' && rowCost !== undefined) return upwards(visible) ?? above ?? below;
  return downwards(visible) ?? below ?? above;
}
