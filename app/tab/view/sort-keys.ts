// How the user's choices change a view's sort keys.

import { type ColumnPath, idOf } from '../../../src/table/path.ts';
import type { ViewSortKey } from './state.ts';

export type Direction = 'ascending' | 'descending';

/** Where a column is among the keys, or -1. */
export function placeIn(sort: readonly ViewSortKey[], source: ColumnPath): number {
  return sort.findIndex((key) => idOf(key.source) === idOf(source));
}

export function directionIn(sort: readonly ViewSortKey[], source: ColumnPath): Direction | undefined {
  const key = sort[placeIn(sort, source)];
  return key && (key.isDescending ? 'descending' : 'ascending');
}

/** Ascending, descending, then not at all. */
export const nextDirection = (direction: Direction | undefined): Direction | undefined =>
  direction === undefined ? 'ascending' : direction === 'ascending' ? 'descending' : undefined;

/** A column that is a key already keeps its place, and any other comes last. Without a direction it is dropped. */
export function withKey(sort: readonly ViewSortKey[], source: ColumnPath, direction?: Direction): ViewSortKey[] {
  const place = placeIn(sort, source);
  const keys = direction ? [{ source, isDescending: direction === 'descending' }] : [];
  return sort.toSpliced(place < 0 ? sort.length : place, 1, ...keys);
}
