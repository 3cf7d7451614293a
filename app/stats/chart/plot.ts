// Which chart says the most about a column in a small space.

import type { ColumnProfile, Measure } from '../../../src/stats/profile.ts';
import { compactCount, rangeText } from '../figure-text.ts';
import {
  distributionOf,
  histogramMarks,
  type Mark,
  nullMarks,
  otherMarks,
  type Profiled,
  topMarks,
  typeMarks,
} from './marks.ts';

export interface Plot {
  /** Bars show counts by their height, and the parts of a strip by their width. */
  readonly shape: 'bars' | 'strip';
  readonly marks: readonly Mark[];
}

interface HeaderPlot extends Plot {
  readonly caption: string;
}

const BAR_PIXELS = 4;
const PART_PIXELS = 12;
/** Below this share of the values, the most frequent ones would be slivers. */
const LEAST_TOP_SHARE = 0.05;

export const isBoolean = ({ type, values }: ColumnProfile): boolean =>
  type === 'bool' || values.histogram?.value.axis.lane === 'boolean';

function measureFor(profile: ColumnProfile): Measure | undefined {
  const { top = [], rows, nulls, distinct, values, lengths, vectors, types } = profile;
  if (vectors?.norms.histogram) return 'norm';
  if (distinct?.value === 1 || isBoolean(profile)) return undefined;
  if (values.histogram) return 'value';
  if (types?.value.some(({ name }) => name === 'object')) return undefined;
  const listed = top.reduce((sum, { count }) => sum + (count.value > 1 ? count.value : 0), 0);
  const isSpread = listed < LEAST_TOP_SHARE * (rows.value - (nulls?.value ?? 0));
  return isSpread && (lengths?.histogram?.value.bins.length ?? 0) > (distinct ? 1 : 0) ? 'len' : undefined;
}

/** A Variant's numbers are one kind, whatever their types. */
const kindsIn = (types: readonly Mark[]): number =>
  new Set(types.map(({ label }) => label.replace(/^(int|float|double|decimal).*/, 'number'))).size;

export function headerPlot(profiled: Profiled, width: number): HeaderPlot {
  const { whole } = profiled;
  const strip = (listed: readonly Mark[], caption: string): HeaderPlot => ({
    shape: 'strip',
    marks: [...listed, ...otherMarks(profiled, listed), ...nullMarks(profiled)],
    caption,
  });
  const types = typeMarks(profiled);
  if (kindsIn(types) > 1) return strip(types, `${types.length} types`);

  const distinct = whole.distinct?.value ? `${compactCount(whole.distinct)} distinct` : '';
  const measure = measureFor(whole);
  if (!measure)
    return strip(distinct ? topMarks(profiled).slice(0, Math.max(2, width / PART_PIXELS)) : types, distinct);
  const range = rangeText(distributionOf(whole, measure) ?? {});
  const marks = [...histogramMarks(profiled, measure, Math.floor(width / BAR_PIXELS)), ...nullMarks(profiled)];
  const lengths = distinct ? `length ${range} · ${distinct}` : `length ${range}`;
  return { shape: 'bars', marks, caption: { value: range, len: lengths, norm: `norm ${range}` }[measure] };
}

/** The count at which a bar is full. Nulls and NaN may pass it, so that they do not flatten the rest. */
export function peakOf(marks: readonly Mark[]): number {
  const bins = marks.filter(({ kind }) => kind === 'bins');
  return Math.max(1, ...(bins.length > 0 ? bins : marks).map(({ count }) => count));
}

/** The power of ten by which the matching bars are drawn taller, where they would be too low to have a shape. */
export function magnificationOf({ shape, marks }: Plot): number {
  const tallest = Math.max(0, ...marks.map(({ matching = 0 }) => matching));
  return shape === 'bars' && tallest > 0 ? 10 ** Math.max(0, Math.floor(Math.log10(peakOf(marks) / tallest))) : 1;
}
