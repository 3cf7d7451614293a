import { isVariant } from '../../arrow/variant-field.ts';
import type { ColumnPath } from '../../table/path.ts';
import { compareScalars } from '../../table/scalar-order.ts';
import type { Table } from '../../table/table.ts';
import type { Zone } from '../../table/zone-maps.ts';
import { type Domain, domainOf, isBytes } from '../domain.ts';
import { amountPoint, bytesPoint } from './points.ts';
import type { ColumnProfile, Figure, Point } from './profile.ts';
import { subjectOf } from './subject.ts';

const fromFooter = <T>(value: T): Figure<T> => ({ value, basis: 'footer' });

/**
 * What the file's own statistics say of a path, with no scan. A figure is left out unless every part of the file
 * gives it. `min` and `max` are bounds: a writer may have shortened them, and they may be infinite.
 */
export async function footerProfile(table: Table, path: ColumnPath, signal?: AbortSignal): Promise<ColumnProfile> {
  const { field, leaf, type, unit } = await subjectOf(table.schema, path);
  const { numRows } = table;
  const bare = { type, unit, rows: fromFooter(numRows), values: {} };
  const domain = domainOf(field);
  // The statistics of a leaf in a list are of all its items, and those in a Variant of only one of its types.
  const isPlain = path.steps.every((step) => typeof step === 'string') && !isVariant(field);
  if (!table.zoneMaps || !leaf || !domain || !isPlain || numRows === 0) return bare;

  // A table's log answers for every file, so that none is opened.
  for (const method of ['log', 'statistics', 'partition'] as const) {
    const found = await table.zoneMaps({ method, leaf: leaf.typed, rows: [{ start: 0, end: numRows }], signal });
    const zones = found.filter((zone) => rowsIn(zone) > 0);
    if (zones.reduce((sum, zone) => sum + rowsIn(zone), 0) !== numRows) continue;
    const nulls = zones.reduce((sum, zone) => sum + (zone.isAllNull ? rowsIn(zone) : (zone.nullCount ?? NaN)), 0);
    const filled = zones.filter((zone) => !zone.isAllNull && zone.nullCount !== rowsIn(zone));
    return {
      ...bare,
      nulls: Number.isNaN(nulls) ? undefined : fromFooter(nulls),
      values: { min: boundOf(domain, filled, 'min'), max: boundOf(domain, filled, 'max') },
    };
  }
  return bare;
}

const rowsIn = ({ rows }: Zone): number => rows.end - rows.start;

function boundOf(domain: Domain, zones: readonly Zone[], end: 'min' | 'max'): Figure<Point> | undefined {
  const bounds = zones.flatMap((zone) => zone[end] ?? []);
  if (bounds.length === 0 || bounds.length < zones.length || domain.kind === 'interval') return undefined;
  const bound = bounds.reduce((a, b) => {
    const [low, high] = compareScalars(a, b) < 0 ? [a, b] : [b, a];
    return end === 'min' ? low : high;
  });
  if (bound instanceof Uint8Array) {
    // A maximum that may have been cut short comes with a last byte that no text has.
    const isMarked = domain.kind === 'text' ? bound.at(-1) === 0xff : domain.kind === 'uuid' && bound.length > 16;
    return isBytes(domain)
      ? fromFooter(bytesPoint(domain, isMarked ? bound.subarray(0, -1) : bound, false))
      : undefined;
  }
  // Writers give -0 as the lower bound of a column that holds 0.
  const amount = typeof bound === 'number' ? bound + 0 : BigInt(bound);
  return isBytes(domain) ? undefined : fromFooter(amountPoint(domain, amount));
}
