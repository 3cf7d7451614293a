import type { CellStore } from '../cells/cell-store.ts';
import { ROW_HEIGHTS, type ViewState } from '../view/state.ts';

/** A guess, since the grid has not been laid out. */
const COLUMN_WIDTH = 128;

/** Starts reading the top of a new file, so that the worker is busy while the page draws the grid. */
export async function readFirstScreen(cells: CellStore, count: number, view: ViewState): Promise<void> {
  const columns = view.columns.slice(0, Math.ceil(innerWidth / COLUMN_WIDTH));
  cells.want(columns, { start: 0, end: Math.min(count, Math.ceil(innerHeight / ROW_HEIGHTS[view.rowHeight])) }, count);
  // The requests are posted a few microtasks on, and drawing would come before them.
  await new Promise((posted) => setTimeout(posted));
}
