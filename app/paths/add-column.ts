import type { ColumnPath } from '../../src/table/path.ts';
import { revealingColumn } from '../grid/column-layout.ts';
import { currentGeometry, useScreen } from '../grid/geometry.ts';
import { showColumn } from '../view/column-actions.ts';
import { idOf } from '../view/state.ts';
import { useView } from '../view/store.ts';

function scrollTo(id: string): void {
  const { layout, left } = currentGeometry();
  const placed = layout.byId.get(id);
  if (placed) useView.setState({ left: revealingColumn(layout, left, placed) });
}

/** Makes a path a column and scrolls to it. The selection stays, so that the next path is one click away too. */
export function addColumn(source: ColumnPath): void {
  const id = idOf(source);
  showColumn(source);
  scrollTo(id);
  if (useScreen.getState().fits.has(id)) return;
  // It takes its real width when its cells arrive.
  const stop = useScreen.subscribe(() => {
    stop();
    queueMicrotask(() => scrollTo(id));
  });
}

/** Whether the grid shows a column for the path. */
export function useIsColumn(source: ColumnPath | undefined): boolean {
  const id = source && idOf(source);
  return useView((view) => view.columns.some((column) => column.id === id && !column.hidden));
}
