// Where the first few rows of a sort can lie, going by a table's zone maps.

import { type Range, rangesWithin, totalLength } from '../../io/ranges.ts';
import { hasOrderedCategories } from '../../paths/field.ts';
import { compareScalars } from '../../table/scalar-order.ts';
import type { Table } from '../../table/table.ts';
import type { Scalar, Zone } from '../../table/zone-maps.ts';
import { domainOf } from '../domain.ts';
import { subtract, union } from '../filter/prune/row-ranges.ts';
import { pathReader } from '../path-reader.ts';
import type { SortKey } from './row-keys.ts';

/** These cost no read beyond the metadata. */
const METHODS = ['partition', 'log', 'statistics'] as const;
/** The bounds of floats say nothing of NaN, which sorts above them. */
const BOUNDED_KINDS = ['integer', 'date', 'time', 'duration', 'timestamp', 'text'];

/** The zones whose values all come after `count` others among `rows`. Nulls come last, so they go with their zone. */
function trailingZones(zones: readonly Zone[], rows: readonly Range[], count: number, isDescending = false): Zone[] {
  const [best, worst] = isDescending ? (['max', 'min'] as const) : (['min', 'max'] as const);
  const compare = (a: Scalar, b: Scalar): number => (isDescending ? -1 : 1) * compareScalars(a, b);
  const counted = zones.flatMap(({ rows: span, nullCount, [worst]: worstBound }) =>
    worstBound === undefined || nullCount === undefined
      ? []
      : { worstBound, nonNullRows: Math.max(0, totalLength(rangesWithin(rows, span)) - nullCount) },
  );
  let left = count;
  for (const { worstBound, nonNullRows } of counted.sort((a, b) => compare(a.worstBound, b.worstBound))) {
    left -= nonNullRows;
    if (left <= 0)
      return zones.filter(({ [best]: bestBound }) => bestBound !== undefined && compare(bestBound, worstBound) > 0);
  }
  return [];
}

/** All rows but those that are proven not to be among the first `count` by `key`. */
export async function leadingRows(
  table: Table,
  { path, isDescending }: SortKey,
  count: number,
  signal?: AbortSignal,
): Promise<readonly Range[]> {
  let rows: readonly Range[] = [{ start: 0, end: table.numRows }];
  const { leaf, field } = await pathReader(table.schema, path);
  const isBounded = BOUNDED_KINDS.includes(domainOf(field)?.kind ?? '') && !hasOrderedCategories(field);
  if (!leaf || !isBounded || path.steps.length > 0) return rows;
  for (const method of METHODS) {
    const zones = (await table.zoneMaps?.({ method, leaf: leaf.typed, rows, signal })) ?? [];
    rows = subtract(rows, union(trailingZones(zones, rows, count, isDescending).map((zone) => zone.rows)));
  }
  return rows;
}
