import { tabStore } from '../../tab/context.ts';
import type { Tab } from '../../tab/tab.ts';
import type { CellAddress } from '../../tab/view/state.ts';
import { currentGeometry, HEADER_HEIGHT } from '../../tab/viewport/geometry.ts';
import { addressOf, type CellIndex, currentCell, revealFocus, select } from '../../tab/viewport/navigation.ts';
import { selectedArea } from '../../tab/viewport/selected-area.ts';
import { focusGrid, GRID_ID } from '../../ui/focus.ts';

export interface CellMenuPlace {
  readonly cell: CellAddress;
  /** In the window. */
  readonly x: number;
  readonly y: number;
}

interface Menus {
  readonly cell?: CellMenuPlace;
  /** The id of the column whose menu is open. */
  readonly column?: string;
}

export const [menusOf, useMenus] = tabStore<Menus>({});

/** Of the element that a column's menu hangs from. */
export const headingId = (column: string): string => `heading-${column}`;

export function openColumnMenu(tab: Tab, column: string): void {
  menusOf(tab).setState({ column });
}

export function closeMenus(tab: Tab): void {
  menusOf(tab).setState({}, true);
}

/** Opens a cell's menu at a point of the window. The cell is selected, unless it is among those that are. */
export function showCellMenu(tab: Tab, index: CellIndex, x: number, y: number): void {
  const cell = addressOf(tab, index);
  if (!cell) return;
  const area = selectedArea(tab.view.getState().selection, currentGeometry(tab).layout);
  const { row, column } = index;
  if (!area || row < area.top || row > area.bottom || column < area.left || column > area.right) select(tab, index);
  // A menu hands the keyboard back to what had it.
  focusGrid();
  menusOf(tab).setState({ cell: { cell, x, y } });
}

/** Opens the menu of the current cell, under it. */
export function showFocusMenu(tab: Tab): void {
  const cell = currentCell(tab);
  revealFocus(tab);
  const { gutter, layout, metrics, top, left } = currentGeometry(tab);
  const corner = document.getElementById(GRID_ID)?.getBoundingClientRect();
  const placed = layout.columns[cell.column];
  if (!corner || !placed) return;
  const x = corner.x + gutter + Math.max(0, placed.left - (placed.isFixed ? 0 : left));
  showCellMenu(tab, cell, x, corner.y + HEADER_HEIGHT + (cell.row - top.row + 1) * metrics.rowHeight - top.offset);
}
