// From a column's state to its profile.

import type { ColumnState } from '../columns/column.ts';
import type { LaneDomains } from '../columns/lanes.ts';
import { nearestNumber, plainDigits } from '../decimal.ts';
import { DOUBLES, INTEGERS, isBytes, type NumberDomain } from '../domain.ts';
import { numberPoint } from '../points.ts';
import { type ColumnProfile, type Distribution, type Figure, figure, type VectorProfile } from '../profile.ts';
import { Tallied } from '../sketches/tallied.ts';
import { bytesDistribution, numberDistribution } from './distribution.ts';
import { distinctIn, topAgainst, topIn } from './frequent.ts';

export interface SummaryOptions {
  readonly domains: LaneDomains;
  readonly maxBins: number;
  /** The profile of all rows, whose bins and top values are to be used. */
  readonly whole?: ColumnProfile;
}

const isMeasure = (lane: string): boolean => lane === 'len' || lane === 'norm';

export function summarize(state: ColumnState, options: SummaryOptions): Omit<ColumnProfile, 'type' | 'unit'> {
  const { domains, whole } = options;
  const { rows, nulls, lanes, types } = state;
  const valueLanes = Object.keys(domains).filter((lane) => !isMeasure(lane));
  const tallies = new Map(
    valueLanes.filter((lane) => lanes[lane]).map((lane) => [lane, new Tallied(lanes[lane].tally)]),
  );
  const hasValues = valueLanes.length > 0;
  const lengths = lanes.len && measured('len', INTEGERS, state, options, whole?.lengths);
  const hasLengths = lengths && (!types || lengths.histogram);
  const mix = Object.entries(types ?? {}).map(([name, count]) => ({ name, count }));
  return {
    rows: figure(rows),
    nulls: figure(nulls),
    distinct: hasValues ? distinctIn(tallies, rows - nulls) : undefined,
    top: hasValues ? (whole?.top ? topAgainst(tallies, whole.top) : topIn(tallies, domains)) : undefined,
    values: hasValues
      ? valuesOf(whole?.values.histogram?.value.axis.lane ?? mainLane(state, valueLanes), state, options)
      : {},
    lengths: hasLengths ? lengths : undefined,
    empty: hasLengths ? zerosIn(state, 'len') : undefined,
    vectors: lanes.norm && vectorsOf(state, options),
    types: types && figure(mix.sort((a, b) => b.count - a.count || a.name.localeCompare(b.name))),
  };
}

/** The lane with the most values. */
function mainLane({ lanes, types = {} }: ColumnState, names: readonly string[]): string | undefined {
  if (names.length === 1) return names[0];
  const sizeOf = (name: string): number => lanes[name].range?.moments.count ?? types[name] ?? 0;
  return names.filter((name) => lanes[name]).sort((a, b) => sizeOf(b) - sizeOf(a))[0];
}

function valuesOf(
  lane: string | undefined,
  state: ColumnState,
  { domains, maxBins, whole }: SummaryOptions,
): Distribution {
  if (!lane) return {};
  const domain = domains[lane];
  if (isBytes(domain)) return bytesDistribution(domain, state.lanes[lane]);
  const { types, numbers = [] } = state;
  const isWhole = lane === 'number' && !Object.keys(types ?? {}).some((name) => /^(float|double|decimal)/.test(name));
  const chart = { measure: 'value', lane, maxBins, isWhole } as const;
  const distribution = numberDistribution(domain, state.lanes[lane], chart, whole?.values.histogram?.value);
  if (lane !== 'number' || numbers.length === 0) return distribution;
  const [min, max = min] = numbers.map((number) =>
    figure(numberPoint(Math.abs(number.exponent) > 38 ? String(nearestNumber(number)) : plainDigits(number))),
  );
  return { ...distribution, min, max };
}

function measured(
  lane: 'len' | 'norm',
  domain: NumberDomain,
  { lanes }: ColumnState,
  { maxBins }: SummaryOptions,
  whole: Distribution | undefined,
): Distribution {
  return numberDistribution(domain, lanes[lane], { measure: lane, lane, maxBins }, whole?.histogram?.value);
}

const zerosIn = ({ lanes }: ColumnState, lane: string): Figure<number> => new Tallied(lanes[lane].tally).countOf(0n);

function vectorsOf(state: ColumnState, options: SummaryOptions): VectorProfile {
  const lengths = state.lanes.len.range?.moments;
  return {
    dimension: lengths && lengths.min === lengths.max ? figure(Number(lengths.min)) : undefined,
    norms: measured('norm', DOUBLES, state, options, options.whole?.vectors?.norms),
    zero: zerosIn(state, 'norm'),
    withNan: figure(state.lanes.norm.apart?.[0] ?? 0),
  };
}
