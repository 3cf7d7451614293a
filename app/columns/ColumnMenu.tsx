import {
  ArrowDown,
  ArrowDownWideNarrow,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  ArrowUpNarrowWide,
  ChevronsLeftRight,
  ChevronsRightLeft,
  EyeOff,
  MoveHorizontal,
  Pin,
  PinOff,
  X,
} from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { Separator } from 'react-aria-components';
import type { ColumnPath } from '../../src/table/path.ts';
import { GridMenu, menuItem } from '../cells/GridMenu.tsx';
import { fitColumn, resizeColumn } from '../grid/fit.ts';
import { useGeometry } from '../grid/geometry.ts';
import { canSortBy, sortBy } from '../sort/actions.ts';
import { placeIn } from '../sort/keys.ts';
import { changeColumns, moveColumn, neighbourOf } from '../view/column-actions.ts';
import type { ViewSortKey } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { closeColumnMenu, headingId } from './menu-store.ts';

const RESIZE_STEP = 60;

function sortItems(sort: readonly ViewSortKey[], source: ColumnPath): ReactElement[] {
  const isOff = !canSortBy(source);
  const isKey = placeIn(sort, source) >= 0;
  const alone = [
    menuItem('Sort ascending', ArrowUpNarrowWide, () => sortBy(source, 'ascending', false), isOff),
    menuItem('Sort descending', ArrowDownWideNarrow, () => sortBy(source, 'descending', false), isOff),
  ];
  const added = [
    menuItem('Add to sort, ascending', ArrowUp, () => sortBy(source, 'ascending', true), isOff),
    menuItem('Add to sort, descending', ArrowDown, () => sortBy(source, 'descending', true), isOff),
  ];
  const removed = [menuItem('Remove from sort', X, () => sortBy(source, undefined, true))];
  return [...alone, ...(isKey ? removed : sort.length > 0 ? added : [])];
}

export function ColumnMenu({ id }: { id: string }): ReactElement | undefined {
  const columns = useView((view) => view.columns);
  const sort = useView((view) => view.sort);
  const placed = useGeometry().layout.byId.get(id);
  const trigger = useMemo(() => ({ current: document.getElementById(headingId(id)) }), [id]);
  if (!placed) return undefined;

  const { column, width } = placed;
  return (
    <GridMenu label="Column options" anchor={trigger} onClose={closeColumnMenu}>
      {column.pinned
        ? menuItem('Unpin', PinOff, () => changeColumns([id], { pinned: false }))
        : menuItem('Pin', Pin, () => changeColumns([id], { pinned: true }))}
      {menuItem('Hide', EyeOff, () => changeColumns([id], { hidden: true }))}
      <Separator className="menu-separator" />
      {sortItems(sort, column.source)}
      <Separator className="menu-separator" />
      {menuItem('Fit to values', MoveHorizontal, () => fitColumn(column))}
      {menuItem('Wider', ChevronsLeftRight, () => resizeColumn(id, width + RESIZE_STEP))}
      {menuItem('Narrower', ChevronsRightLeft, () => resizeColumn(id, width - RESIZE_STEP))}
      <Separator className="menu-separator" />
      {menuItem('Move left', ArrowLeft, () => moveColumn(id, -1), !neighbourOf(columns, id, -1))}
      {menuItem('Move right', ArrowRight, () => moveColumn(id, 1), !neighbourOf(columns, id, 1))}
    </GridMenu>
  );
}
