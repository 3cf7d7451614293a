// Filters that find the rows behind a figure. `path` is the column's path as the filter language writes it.

import type { Histogram, NonFinite, Point } from './profile.ts';

/** For the bins from `first` to `last`, both included. Undefined where the filter language lacks the type. */
export function binsPredicate(
  path: string,
  { measure, bins }: Histogram,
  first: number,
  last = first,
): string | undefined {
  const subject = measure === 'value' ? path : `${measure}(${path})`;
  const from = bins[Math.min(first, last)].from.literal;
  const { to, isClosed } = bins[Math.max(first, last)];
  if (from === undefined || to.literal === undefined) return undefined;
  if (!isClosed) return `${subject} >= ${from} and ${subject} < ${to.literal}`;
  return from === to.literal ? `${subject} = ${from}` : `${subject} between ${from} and ${to.literal}`;
}

export const valuePredicate = (path: string, { literal }: Point): string | undefined =>
  literal === undefined ? undefined : `${path} = ${literal}`;

export const nullPredicate = (path: string): string => `${path} is null`;

const NON_FINITE = { nan: 'NaN', negativeInfinity: '-Infinity', positiveInfinity: 'Infinity' };

export const nonFinitePredicate = (path: string, which: keyof NonFinite): string => `${path} = ${NON_FINITE[which]}`;
