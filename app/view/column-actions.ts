import type { ColumnPath } from '../../src/table/path.ts';
import {
  type CellAddress,
  type Selection,
  shownColumns,
  type ViewColumn,
  type ViewState,
  viewColumn,
} from './state.ts';
import { useView } from './store.ts';

type ColumnChange = Pick<ViewColumn, 'width' | 'pinned' | 'hidden'>;

/** Moves a selection off columns that have just been hidden, to their nearest neighbour. */
function keepSelection(before: ViewState, columns: readonly ViewColumn[]): Selection | undefined {
  if (!before.selection) return undefined;
  const stillShown = new Set(shownColumns(columns).map((column) => column.id));
  const order = shownColumns(before.columns).map((column) => column.id);
  function settle({ row, column }: CellAddress): CellAddress | undefined {
    const isShown = (id: string): boolean => stillShown.has(id);
    const nearest = order.slice(order.indexOf(column)).find(isShown) ?? order.findLast(isShown);
    return nearest === undefined ? undefined : { row, column: nearest };
  }
  const [anchor, focus] = [settle(before.selection.anchor), settle(before.selection.focus)];
  return anchor && focus && { anchor, focus };
}

export function changeColumns(ids: Iterable<string>, change: ColumnChange): void {
  const picked = new Set(ids);
  useView.setState((view) => {
    const columns = view.columns.map((column) => (picked.has(column.id) ? { ...column, ...change } : column));
    return change.hidden ? { columns, selection: keepSelection(view, columns) } : { columns };
  });
}

/** Shows the column of a path. A new one goes beside the others from the same column of the file. */
export function showColumn(source: ColumnPath): void {
  const added = viewColumn(source);
  const { columns } = useView.getState();
  const known = columns.find(({ id }) => id === added.id);
  if (known?.hidden) changeColumns([added.id], { hidden: false });
  if (known) return;
  const relatives = columns.filter((column) => column.source.column === source.column);
  const before = relatives.findLast((column) => column.source.steps.length > 0) ?? relatives[0];
  useView.setState({ columns: columns.toSpliced(columns.indexOf(before) + 1, 0, added) });
}

/** The shown column that `id` would change places with. Pinned and unpinned columns do not mix. */
export function neighbourOf(columns: readonly ViewColumn[], id: string, step: -1 | 1): ViewColumn | undefined {
  const shown = shownColumns(columns);
  const index = shown.findIndex((column) => column.id === id);
  const neighbour = shown[index + step];
  return index >= 0 && neighbour && !neighbour.pinned === !shown[index].pinned ? neighbour : undefined;
}

export function moveColumn(id: string, step: -1 | 1): void {
  const { columns } = useView.getState();
  const neighbour = neighbourOf(columns, id, step);
  if (!neighbour) return;
  const from = columns.findIndex((column) => column.id === id);
  useView.setState({ columns: columns.toSpliced(from, 1).toSpliced(columns.indexOf(neighbour), 0, columns[from]) });
}
