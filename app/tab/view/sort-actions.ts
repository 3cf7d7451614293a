import type { Field } from 'apache-arrow';
import { isSortable } from '../../../src/compute/vector/family.ts';
import { type ColumnPath, hasAnyStep } from '../../../src/table/path.ts';
import { showNotice } from '../notices.ts';
import type { Tab } from '../tab.ts';
import { type Direction, directionIn, nextDirection, withKey } from './sort-keys.ts';
import { fieldOf } from './state.ts';

export const canSortBy = (source: ColumnPath, field: Field): boolean => !hasAnyStep(source) && isSortable(field);

/** Sorts by one column alone or, with `keepsOthers`, by it too. Without a direction, it stops sorting by it. */
export function sortBy(tab: Tab, source: ColumnPath, direction: Direction | undefined, keepsOthers: boolean): void {
  tab.view.setState(({ sort }) => ({ sort: withKey(keepsOthers ? sort : [], source, direction) }));
}

/** What a click on a heading does. */
export function cycleSort(tab: Tab, source: ColumnPath, keepsOthers: boolean): void {
  const field = fieldOf(tab.fields, source);
  if (canSortBy(source, field)) {
    sortBy(tab, source, nextDirection(directionIn(tab.view.getState().sort, source)), keepsOthers);
    return;
  }
  showNotice(tab, {
    tone: 'info',
    message: `\`${field.name}\` cannot be sorted. Make one of its fields or items a column, and sort by that.`,
  });
}
