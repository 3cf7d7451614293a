import { type ColumnPath, idOf } from '../../../src/table/path.ts';
import { useView } from '../context.ts';
import type { Tab } from '../tab.ts';
import { showColumn } from '../view/column-actions.ts';
import { revealColumn } from './navigation.ts';

/** Makes a path a column and scrolls to it. The selection stays, so that the next path is one click away too. */
export function addColumn(tab: Tab, source: ColumnPath): void {
  const id = idOf(source);
  showColumn(tab, source);
  revealColumn(tab, id);
  if (tab.screen.getState().fits.has(id)) return;
  // It takes its real width when its cells arrive.
  const stop = tab.screen.subscribe(() => {
    stop();
    queueMicrotask(() => revealColumn(tab, id));
  });
}

/** Whether the grid shows a column for the path. */
export function useIsColumn(source: ColumnPath | undefined): boolean {
  const id = source && idOf(source);
  return useView((view) => view.columns.some((column) => column.id === id && !column.hidden));
}
