// Where the grid is after its rows have changed.

import { currentGeometry } from '../grid/geometry.ts';
import { revealFocus } from '../grid/navigation.ts';
import { useRows } from '../view/rows.ts';
import { queryKeyOf, type ViewState } from '../view/state.ts';
import { useView } from '../view/store.ts';

const TOP = { row: 0, offset: 0 };

/** A new order is read from its start. The selection keeps its column, so that the keys can sort by it again. */
export function startAtTop({ selection }: ViewState): void {
  const focus = selection && { row: 0, column: selection.focus.column };
  useView.setState({ top: TOP, selection: focus && { anchor: focus, focus } });
}

/**
 * Goes to the top, and on to the row that was selected if the new rows turn out to have it, unless the user has
 * moved by then. It is called while the former rows still show.
 */
export function followSelectedRow(view: ViewState): void {
  useView.setState({ top: TOP, selection: undefined });
  if (!view.selection) return;
  const { row: formerRow, column } = view.selection.focus;
  const original = useRows.getState().originalRow(formerRow);
  const rowsAbove = Math.max(0, formerRow - view.top.row);
  const key = queryKeyOf(view);

  const stop = useRows.subscribe(({ queryKey, isComplete, viewRow }) => {
    const now = useView.getState();
    if (queryKey !== key || now.selection || now.top.row > 0) return stop();
    const row = isComplete || view.sort.length === 0 ? viewRow(original) : undefined;
    if (isComplete || row !== undefined) stop();
    if (row === undefined) return;
    const focus = { row, column };
    const { height, rowHeight } = currentGeometry().metrics;
    // Beyond the first screen, the row keeps its place on the screen.
    const top = (row + 1) * rowHeight <= height ? TOP : { row: Math.max(0, row - rowsAbove), offset: 0 };
    useView.setState({ top, selection: { anchor: focus, focus } });
    revealFocus();
  });
}
