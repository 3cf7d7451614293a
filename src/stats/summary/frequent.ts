import type { LaneDomains } from '../columns/lanes.ts';
import { isBytes } from '../domain.ts';
import { amountPoint, bytesPoint } from '../points.ts';
import { type Figure, figure, type TopValue } from '../profile.ts';
import type { Tallied } from '../sketches/tallied.ts';
import { amountOf } from './quartiles.ts';

const TOP_VALUES = 10;

/** The tallies of a column's values, by lane. */
export type Tallies = ReadonlyMap<string, Tallied>;

export function distinctIn(tallies: Tallies, values: number): Figure<number> {
  const all = [...tallies.values()];
  const total = all.reduce((sum, tally) => sum + tally.distinct(), 0);
  // An estimate could pass the number of values.
  return figure(
    Math.min(total, values),
    all.every(({ isExact }) => isExact),
  );
}

export function topIn(tallies: Tallies, domains: LaneDomains): TopValue[] {
  const values = Object.entries(domains).flatMap(([lane, domain]) => {
    const tally = tallies.get(lane);
    if (!tally) return [];
    return tally.top(TOP_VALUES).map((entry) => ({
      ...(isBytes(domain)
        ? bytesPoint(domain, ...tally.bytes(entry))
        : amountPoint(domain, amountOf(domain, tally, entry))),
      count: tally.count(entry),
      id: { lane, key: tally.key(entry) },
    }));
  });
  return values.sort((a, b) => b.count.value - a.count.value).slice(0, TOP_VALUES);
}

/** The values of `whole`, in its order, with their counts in these tallies. */
export const topAgainst = (tallies: Tallies, whole: readonly TopValue[]): TopValue[] =>
  whole.map((value) => ({ ...value, count: tallies.get(value.id.lane)?.countOf(value.id.key) ?? figure(0) }));
