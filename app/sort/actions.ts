import type { Field } from 'apache-arrow';
import { isSortable } from '../../src/query/sort/row-keys.ts';
import type { ColumnPath } from '../../src/table/path.ts';
import { hasManyValues } from '../cells/list-field.ts';
import { useFile } from '../file/store.ts';
import { showNotice } from '../notices/notices.ts';
import { fieldOf } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { type Direction, directionIn, nextDirection, withKey } from './keys.ts';

const openFields = (): readonly Field[] => useFile.getState().file?.fields ?? [];

export const canSortBy = (source: ColumnPath, field = fieldOf(openFields(), source)): boolean =>
  !hasManyValues(source) && isSortable(field);

/** Sorts by one column alone or, with `keepsOthers`, by it too. Without a direction, it stops sorting by it. */
export function sortBy(source: ColumnPath, direction: Direction | undefined, keepsOthers: boolean): void {
  useView.setState(({ sort }) => ({ sort: withKey(keepsOthers ? sort : [], source, direction) }));
}

/** What a click on a heading does. */
export function cycleSort(source: ColumnPath, keepsOthers: boolean): void {
  if (canSortBy(source)) {
    sortBy(source, nextDirection(directionIn(useView.getState().sort, source)), keepsOthers);
    return;
  }
  const { name } = fieldOf(openFields(), source);
  showNotice({ tone: 'info', message: `The values of \`${name}\` have no order. Sort by one field or item of them.` });
}
