// Moving the grid and its selection. Other features call these too.

import { openCellMenu } from '../cells/menu-store.ts';
import type { CellAddress, RowHeight } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { clampLeft, revealingColumn, visibleColumns } from './column-layout.ts';
import { currentGeometry, type Geometry, HEADER_HEIGHT } from './geometry.ts';
import { clamp, clampPosition, revealingRow, scrolledBy } from './scroll.ts';
import { selectedArea } from './selected-area.ts';

export const GRID_ID = 'grid';

/** A row of the view and the index of a shown column. */
export interface CellIndex {
  readonly row: number;
  readonly column: number;
}

export function focusGrid(): void {
  document.getElementById(GRID_ID)?.focus({ preventScroll: true });
}

/** Returns whether anything moved. */
export function scrollBy(dx: number, dy: number): boolean {
  const before = currentGeometry();
  const top = scrolledBy(before.top, dy, before.metrics);
  const left = clampLeft(before.left + dx, before.layout);
  const moved = left !== before.left || top.row !== before.top.row || top.offset !== before.top.offset;
  if (moved) useView.setState({ top, left });
  return moved;
}

/** The selected cell or, if there is none, the first that shows. */
export function currentCell(): CellIndex {
  const { layout, top, left } = currentGeometry();
  const focus = useView.getState().selection?.focus;
  if (focus) return { row: focus.row, column: layout.byId.get(focus.column)?.index ?? 0 };
  return { row: top.row + Math.sign(top.offset), column: left === 0 ? 0 : visibleColumns(layout, left).start };
}

function addressOf({ row, column }: CellIndex): CellAddress | undefined {
  const { layout, metrics } = currentGeometry();
  if (metrics.count === 0 || layout.columns.length === 0) return undefined;
  return {
    row: clamp(row, 0, metrics.count - 1),
    column: layout.columns[clamp(column, 0, layout.columns.length - 1)].column.id,
  };
}

/** Selects the nearest cell that exists, or extends the selection to it, without scrolling. */
export function select(cell: CellIndex, extend = false): void {
  const focus = addressOf(cell);
  if (!focus) return;
  useView.setState(({ selection }) => ({ selection: { focus, anchor: (extend && selection?.anchor) || focus } }));
}

export function selectRange(anchor: CellIndex, focus: CellIndex): void {
  select(anchor);
  select(focus, true);
}

function focusInView({ layout, metrics, top, left }: Geometry): Pick<Geometry, 'top' | 'left'> | undefined {
  const focus = useView.getState().selection?.focus;
  const placed = focus && layout.byId.get(focus.column);
  return placed && { top: revealingRow(top, focus.row, metrics), left: revealingColumn(layout, left, placed) };
}

export function revealFocus(): void {
  const position = focusInView(currentGeometry());
  if (position) useView.setState(position);
}

/** Runs a change of sizes. If the selected cell was in view before, it is after. */
export function keepingFocusInView(change: () => void): void {
  const before = currentGeometry();
  const wanted = focusInView(before);
  change();
  const isSameRow = wanted?.top.row === before.top.row && wanted.top.offset === before.top.offset;
  if (isSameRow && wanted.left === before.left) revealFocus();
}

export function moveTo(cell: CellIndex, extend = false): void {
  select(cell, extend);
  revealFocus();
}

/** Opens a cell's menu at a point of the window. The cell is selected, unless it is among those that are. */
export function showCellMenu(index: CellIndex, x: number, y: number): void {
  const cell = addressOf(index);
  if (!cell) return;
  const area = selectedArea(useView.getState().selection, currentGeometry().layout);
  const { row, column } = index;
  if (!area || row < area.top || row > area.bottom || column < area.left || column > area.right) select(index);
  // A menu hands the keyboard back to what had it.
  focusGrid();
  openCellMenu({ cell, x, y });
}

/** Opens the menu of the current cell, under it. */
export function showFocusMenu(): void {
  const cell = currentCell();
  revealFocus();
  const { gutter, layout, metrics, top, left } = currentGeometry();
  const corner = document.getElementById(GRID_ID)?.getBoundingClientRect();
  const placed = layout.columns[cell.column];
  if (!corner || !placed) return;
  const x = corner.x + gutter + Math.max(0, placed.left - (placed.isFixed ? 0 : left));
  showCellMenu(cell, x, corner.y + HEADER_HEIGHT + (cell.row - top.row + 1) * metrics.rowHeight - top.offset);
}

/** Selects a cell of `row`, and puts the row at the top. */
export function goToRow(row: number): void {
  select({ ...currentCell(), row });
  useView.setState({ top: clampPosition({ row, offset: 0 }, currentGeometry().metrics) });
}

/** Brings a shown column into view and selects its cell in the current row. */
export function goToColumn(id: string): void {
  const { layout, left } = currentGeometry();
  const placed = layout.byId.get(id);
  if (!placed) return;
  select({ ...currentCell(), column: placed.index });
  useView.setState({ left: revealingColumn(layout, left, placed) });
}

export function setRowHeight(rowHeight: RowHeight): void {
  const { row } = currentGeometry().top;
  keepingFocusInView(() => useView.setState({ rowHeight, top: { row, offset: 0 } }));
}
