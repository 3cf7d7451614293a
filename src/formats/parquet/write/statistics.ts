// From the extremes of a chunk's pages to the bounds in its statistics and its column index.

import { utf8 } from '../../../io/utf8.ts';
import type { ColumnIndex } from '../metadata/structs.ts';
import { compareStored, type Extremes, mergeExtremes } from './extremes.ts';
import { MAX_BOUND_BYTES, type Order } from './storage.ts';
import { BoundaryOrder, type Statistics } from './structs.ts';

export interface PageSummary {
  readonly entries: number;
  readonly nulls: number;
  readonly extremes: Extremes | undefined;
}

type Bounds = Required<Pick<Statistics, 'min' | 'max' | 'isMinExact' | 'isMaxExact'>>;

export function chunkStatistics(order: Order, pages: readonly PageSummary[]): Statistics {
  const extremes = pages.reduce<Extremes | undefined>(
    (all, page) => mergeExtremes(order, all, page.extremes),
    undefined,
  );
  const nullCount = pages.reduce((sum, page) => sum + page.nulls, 0);
  return { nullCount, nanCount: order === 'float' ? (extremes?.nans ?? 0) : undefined, ...boundsOf(order, extremes) };
}

/** Undefined if a page has values but no bounds, which a column index cannot say. */
export function pageBounds(order: Order, pages: readonly PageSummary[]): ColumnIndex | undefined {
  const nullPages = pages.map((page) => page.nulls === page.entries);
  const bounds = pages.map((page) => boundsOf(order, page.extremes));
  if (order === 'none' || bounds.some((known, i) => !known && !nullPages[i])) return undefined;
  const none = new Uint8Array(0);
  return {
    nullPages,
    minValues: bounds.map((known) => known?.min ?? none),
    maxValues: bounds.map((known) => known?.max ?? none),
    boundaryOrder: boundaryOrder(order, bounds),
    nullCounts: pages.map((page) => page.nulls),
    nanCounts: order === 'float' ? pages.map(() => 0) : undefined,
  };
}

function boundaryOrder(order: Order, bounds: readonly (Bounds | undefined)[]): number {
  const known = bounds.filter((page) => page !== undefined);
  const steps = known
    .slice(1)
    .flatMap(({ min, max }, i) => [compareStored(order, min, known[i].min), compareStored(order, max, known[i].max)]);
  if (steps.every((step) => step >= 0)) return BoundaryOrder.ascending;
  return steps.every((step) => step <= 0) ? BoundaryOrder.descending : BoundaryOrder.unordered;
}

function boundsOf(order: Order, extremes: Extremes | undefined): Bounds | undefined {
  // Readers that put NaN above all numbers but do not know of `nan_count` would lose rows to bounds that hide one.
  if (!extremes || extremes.nans > 0) return undefined;
  const { min, max } = extremes;
  if (order === 'float') return { min: signZero(min, 0x80), max: signZero(max, 0), isMinExact: true, isMaxExact: true };
  const isMinExact = min.length <= MAX_BOUND_BYTES;
  const isMaxExact = max.length <= MAX_BOUND_BYTES;
  const above = isMaxExact ? max : successor(order, cut(order, max));
  return above && { min: isMinExact ? min : cut(order, min), max: above, isMinExact, isMaxExact };
}

/** The format wants a least zero to be negative and a greatest one positive. */
function signZero(float: Uint8Array, sign: number): Uint8Array {
  const last = float.length - 1;
  return float.every((byte, i) => (i === last ? byte & 0x7f : byte) === 0) ? float.with(last, sign) : float;
}

function cut(order: Order, value: Uint8Array): Uint8Array {
  let end = MAX_BOUND_BYTES;
  while (order === 'text' && end > 0 && (value[end] & 0xc0) === 0x80) end--;
  return value.subarray(0, end);
}

const LAST_CODE_POINT = 0x10ffff;

/** A value above all that start with `prefix`, if there is one. Text stays valid UTF-8. */
function successor(order: Order, prefix: Uint8Array): Uint8Array | undefined {
  if (order !== 'text') {
    const last = prefix.findLastIndex((byte) => byte < 0xff);
    return last < 0 ? undefined : prefix.subarray(0, last + 1).with(last, prefix[last] + 1);
  }
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(prefix);
  // What follows a byte that is not UTF-8 would not be encoded back as it was.
  const points = Array.from(text.split('\ufffd')[0], (character) => character.codePointAt(0) ?? 0);
  const last = points.findLastIndex((point) => point < LAST_CODE_POINT);
  if (last < 0) return undefined;
  const next = points[last] === 0xd7ff ? 0xe000 : points[last] + 1;
  return utf8(String.fromCodePoint(...points.slice(0, last), next));
}
