import {
  ArrowDown,
  ArrowDownWideNarrow,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  ArrowUpNarrowWide,
  ChartColumn,
  ChevronsLeftRight,
  ChevronsRightLeft,
  CopyCheck,
  EyeOff,
  Images,
  MoveHorizontal,
  Pencil,
  Pin,
  PinOff,
  Trash2,
  X,
} from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { Separator } from 'react-aria-components';
import { type ColumnPath, hasAnyStep } from '../../../src/table/path.ts';
import { useTab, useView } from '../../tab/context.ts';
import { reportFailure } from '../../tab/jobs.ts';
import type { Tab } from '../../tab/tab.ts';
import { changeColumns, moveColumn, neighbourOf } from '../../tab/view/column-actions.ts';
import { countValues } from '../../tab/view/group-actions.ts';
import { canSortBy, sortBy } from '../../tab/view/sort-actions.ts';
import { placeIn } from '../../tab/view/sort-keys.ts';
import { fieldOf, type ViewColumn, type ViewSortKey } from '../../tab/view/state.ts';
import { useGeometry } from '../../tab/viewport/geometry.ts';
import { AnchoredMenu, menuItem } from '../../ui/AnchoredMenu.tsx';
import { addedIndexOf, changeAdded } from '../added/actions.ts';
import { editColumn } from '../added/dialog.ts';
import { showDuplicates } from '../filter/refine.ts';
import { showGallery, showsPictures } from '../gallery/pictures.ts';
import { fitColumn, resizeColumn } from './fit.ts';
import { closeMenus, headingId } from './menus.ts';

const RESIZE_STEP = 60;

function sortItems(tab: Tab, sort: readonly ViewSortKey[], source: ColumnPath): ReactElement[] {
  const isOff = !canSortBy(source, fieldOf(tab.fields, source));
  const isKey = placeIn(sort, source) >= 0;
  const alone = [
    menuItem('Sort ascending', ArrowUpNarrowWide, () => sortBy(tab, source, 'ascending', false), isOff),
    menuItem('Sort descending', ArrowDownWideNarrow, () => sortBy(tab, source, 'descending', false), isOff),
  ];
  const added = [
    menuItem('Add to sort, ascending', ArrowUp, () => sortBy(tab, source, 'ascending', true), isOff),
    menuItem('Add to sort, descending', ArrowDown, () => sortBy(tab, source, 'descending', true), isOff),
  ];
  const removed = [menuItem('Remove from sort', X, () => sortBy(tab, source, undefined, true))];
  return [...alone, ...(isKey ? removed : sort.length > 0 ? added : [])];
}

function questionItems(tab: Tab, column: ViewColumn): ReactElement[] {
  const index = addedIndexOf(tab, column.source);
  const remove = (): void => void changeAdded(tab, index).catch((error) => reportFailure(tab, error));
  const questions = [
    <Separator key="questions" className="menu-separator" />,
    menuItem('Count values', ChartColumn, () => countValues(tab, column.source), hasAnyStep(column.source)),
    menuItem('Find duplicates', CopyCheck, () => showDuplicates(tab, column)),
  ];
  if (index < 0) return questions;
  return [
    ...questions,
    <Separator key="added" className="menu-separator" />,
    menuItem('Change expression…', Pencil, () => editColumn(tab, index), tab.added[index].similarTo !== undefined),
    menuItem('Remove column', Trash2, remove),
  ];
}

export function ColumnMenu({ id }: { id: string }): ReactElement | undefined {
  const tab = useTab();
  const columns = useView((view) => view.columns);
  const sort = useView((view) => view.sort);
  const placed = useGeometry().layout.byId.get(id);
  const trigger = useMemo(() => ({ current: document.getElementById(headingId(id)) }), [id]);
  if (!placed) return undefined;

  const { column, width } = placed;
  return (
    <AnchoredMenu label="Column options" anchor={trigger} onClose={() => closeMenus(tab)}>
      {!tab.origin && showsPictures(tab, column) && menuItem('Show as a gallery', Images, () => showGallery(tab, id))}
      {column.pinned
        ? menuItem('Unpin', PinOff, () => changeColumns(tab, [id], { pinned: false }))
        : menuItem('Pin', Pin, () => changeColumns(tab, [id], { pinned: true }))}
      {menuItem('Hide', EyeOff, () => changeColumns(tab, [id], { hidden: true }))}
      <Separator className="menu-separator" />
      {sortItems(tab, sort, column.source)}
      {!tab.origin && questionItems(tab, column)}
      <Separator className="menu-separator" />
      {menuItem('Fit to values', MoveHorizontal, () => fitColumn(tab, column))}
      {menuItem('Wider', ChevronsLeftRight, () => resizeColumn(tab, id, width + RESIZE_STEP))}
      {menuItem('Narrower', ChevronsRightLeft, () => resizeColumn(tab, id, width - RESIZE_STEP))}
      <Separator className="menu-separator" />
      {menuItem('Move left', ArrowLeft, () => moveColumn(tab, id, -1), !neighbourOf(columns, id, -1))}
      {menuItem('Move right', ArrowRight, () => moveColumn(tab, id, 1), !neighbourOf(columns, id, 1))}
    </AnchoredMenu>
  );
}
