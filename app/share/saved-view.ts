// The open view to and from the form that links hold.

import type { OpenFile, Start } from '../file/store.ts';
import { showNotice } from '../notices/notices.ts';
import { useRows } from '../view/rows.ts';
import { idOf, initialView, queryKeyOf, shownColumns, type ViewState } from '../view/state.ts';
import { useView } from '../view/store.ts';
import type { SavedView } from './link.ts';
import { ColumnNames } from './saved-columns.ts';

const MOST_NAMED = 5;

/** The place of a restored view, while its rows are still being found. */
let unplaced: { place: Pick<SavedView, 'top' | 'row' | 'column'>; stop(): void } | undefined;

function currentPlace(names: ColumnNames): Pick<SavedView, 'top' | 'row' | 'column'> {
  const view = useView.getState();
  const { count, originalRow, queryKey } = useRows.getState();
  const original = (row: number): number | undefined =>
    queryKey === queryKeyOf(view) && row < count ? originalRow(row) : undefined;
  const focus = view.selection?.focus;
  const selected = view.columns.find(({ id }) => id === focus?.column);
  return {
    top: view.top.row > 0 ? original(view.top.row) : undefined,
    row: focus && original(focus.row),
    column: selected && names.save(selected.source),
  };
}

/** `file` is the open one. */
export function savedView(file: OpenFile): SavedView {
  const { filter, search, sort, columns, rowHeight, left } = useView.getState();
  const names = new ColumnNames(file.fields);
  const keys = sort.map(({ source, isDescending }) => ({
    ...names.save(source),
    descending: isDescending || undefined,
  }));
  return {
    filter: filter || undefined,
    search: search || undefined,
    sort: keys.length > 0 ? keys : undefined,
    columns: names.saveColumns(columns),
    height: rowHeight === 'short' ? undefined : rowHeight,
    left: Math.round(left) || undefined,
    ...(unplaced?.place ?? currentPlace(names)),
  };
}

/** Goes to the saved rows once the filter and the sort have found them, unless the user has moved on by then. */
function placeWhenFound({ top, row, column }: SavedView, view: ViewState, columnId: string | undefined): void {
  unplaced?.stop();
  if (top === undefined && row === undefined) return;
  const key = queryKeyOf(view);

  function tryToPlace(): void {
    const { queryKey, isComplete, viewRow } = useRows.getState();
    if (queryKey !== key) return;
    const [topRow, focusRow] = [top, row].map((original) => (original === undefined ? undefined : viewRow(original)));
    const isFound = (top === undefined || topRow !== undefined) && (row === undefined || focusRow !== undefined);
    if (!isComplete && (!isFound || view.sort.length > 0)) return;
    stop();
    const focus = focusRow === undefined || columnId === undefined ? undefined : { row: focusRow, column: columnId };
    // A link's own screen may have been taller, and the selected row matters more than the first.
    const isNearTop = focusRow === undefined || (focusRow >= (topRow ?? 0) && focusRow - (topRow ?? 0) < 10);
    const first = isNearTop ? (topRow ?? 0) : Math.max(0, focusRow - 5);
    useView.setState({ top: { row: first, offset: 0 }, selection: focus && { anchor: focus, focus } });
  }
  const stops = [
    useRows.subscribe(tryToPlace),
    useView.subscribe((now) => {
      if (queryKeyOf(now) !== key || now.selection || now.top.row > 0) stop();
    }),
  ];
  function stop(): void {
    for (const stopOne of stops) stopOne();
    unplaced = undefined;
  }
  unplaced = { place: { top, row, column }, stop };
  tryToPlace();
}

function reportMissing(missing: readonly string[]): void {
  if (missing.length === 0) return;
  const named = missing.slice(0, MOST_NAMED).map((name) => `\`${name}\``);
  const more = missing.length > MOST_NAMED ? ` and ${missing.length - MOST_NAMED} more` : '';
  showNotice({ tone: 'warning', message: `The view used columns that this data lacks: ${named.join(', ')}${more}.` });
}

/** What fits `file` of a saved view. */
export function startFrom(saved: SavedView, file: OpenFile): Start {
  const names = new ColumnNames(file.fields);
  const sort = (saved.sort ?? []).flatMap((key) => {
    const source = names.find(key);
    return source ? [{ source, isDescending: !!key.descending }] : [];
  });
  const columns = names.findColumns(saved.columns ?? []);
  const { filter = '', search = '', height: rowHeight = 'short', left = 0 } = saved;
  const view = { ...initialView([]), filter, search, sort, columns, rowHeight, left };
  const selected = saved.column && names.find(saved.column);
  const shown = shownColumns(columns);
  const column = shown.find(({ id }) => selected && id === idOf(selected)) ?? shown.at(0);
  return {
    view,
    finish() {
      reportMissing([...names.missing]);
      placeWhenFound(saved, view, column?.id);
    },
  };
}
