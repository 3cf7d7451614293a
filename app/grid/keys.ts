import type { KeyboardEvent } from 'react';
import { openColumnMenu } from '../columns/menu-store.ts';
import { onCopyKey } from '../export/copy.ts';
import { focusFilter } from '../filter/focus.ts';
import { showPanel } from '../shell/panels.ts';
import { cycleSort } from '../sort/actions.ts';
import { useView } from '../view/store.ts';
import { currentGeometry } from './geometry.ts';
import { type CellIndex, currentCell, moveTo, scrollBy, select, selectRange, showFocusMenu } from './navigation.ts';

/** Where a key leads. The grid's edges stop an infinite move. */
function targetOf(key: string, isFar: boolean, { row, column }: CellIndex, pageRows: number): CellIndex | undefined {
  const step = isFar ? Infinity : 1;
  const targets: Record<string, CellIndex> = {
    ArrowUp: { row: row - step, column },
    ArrowDown: { row: row + step, column },
    ArrowLeft: { row, column: column - step },
    ArrowRight: { row, column: column + step },
    PageUp: { row: row - pageRows, column },
    PageDown: { row: row + pageRows, column },
    Home: { row: isFar ? 0 : row, column: 0 },
    End: { row: isFar ? Infinity : row, column: Infinity },
  };
  return targets[key];
}

function move(key: string, isFar: boolean, extend: boolean): boolean {
  const { height, rowHeight } = currentGeometry().metrics;
  const pageRows = Math.max(1, Math.floor(height / rowHeight));
  const from = currentCell();
  const target = targetOf(key, isFar, from, pageRows);
  if (!target) return false;
  // The rows move with a Page key, so the selection keeps its place on the screen.
  if (key.startsWith('Page')) scrollBy(0, (target.row - from.row) * rowHeight);
  const isFirstStep = !useView.getState().selection && key.startsWith('Arrow') && !isFar;
  moveTo(isFirstStep ? from : target, extend);
  return true;
}

/** Returns whether the key means something to the grid. */
function act({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): boolean {
  const command = ctrlKey || metaKey;
  const cell = currentCell();
  const column = currentGeometry().layout.columns[cell.column]?.column;
  if (key === 'ContextMenu' || (shiftKey && key === 'F10')) showFocusMenu();
  else if (altKey && key === 'ArrowDown') {
    moveTo(cell);
    if (column) openColumnMenu(column.id);
  } else if (altKey) return false;
  else if (!command && key.toLowerCase() === 's' && column) cycleSort(column.source, shiftKey);
  else if (!command && key === '/') focusFilter();
  else if (command && key.toLowerCase() === 'a')
    selectRange({ row: Infinity, column: Infinity }, { row: 0, column: 0 });
  else if (command && key === ' ') selectRange({ ...cell, row: Infinity }, { ...cell, row: 0 });
  else if (shiftKey && key === ' ') selectRange({ ...cell, column: Infinity }, { ...cell, column: 0 });
  else if (key === 'Escape') useView.setState({ selection: undefined });
  else if (key === 'Enter') {
    select(cell);
    showPanel('inspector', true);
  } else return move(key, command, shiftKey);
  return true;
}

export function onGridKey(event: KeyboardEvent): void {
  onCopyKey(event.nativeEvent);
  if (act(event)) event.preventDefault();
}
