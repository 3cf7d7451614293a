// The lines of a profile. A figure that a column does not have gets none.

import type { Basis, ColumnProfile, Distribution, Figure, Point } from '../../../../src/compute/stats/profile.ts';
import { countText } from '../../../../src/values/number-text.ts';
import { shareText } from '../../../ui/share-text.ts';
import { roundedText } from '../figure-text.ts';

export interface Line {
  readonly label: string;
  readonly text: string;
  readonly share?: string;
  readonly basis: Basis;
}

export function countLines({ unit, rows, nulls, distinct, empty, values, vectors, types }: ColumnProfile): Line[] {
  function line(label: string, figure: Figure<number> | undefined, hasShare = true): Line[] {
    if (!figure) return [];
    const share = hasShare && figure.value > 0 ? shareText(figure.value, rows.value) : undefined;
    return [{ label, text: countText(figure.value), share, basis: figure.basis }];
  }
  // A Variant's objects and arrays are not compared with each other.
  const hasNested = types?.value.some(({ name }) => name === 'object' || name === 'array');
  const { nonFinite: odd } = values;
  return [
    ...line(unit === 'rows' || rows.basis === 'footer' ? 'Rows' : 'Items', rows, false),
    ...line('Nulls', nulls),
    ...line(hasNested ? 'Distinct, not nested' : 'Distinct', distinct, false),
    ...line('Empty', empty),
    ...line('NaN', odd && { ...odd, value: odd.value.nan }),
    ...line('Infinite', odd && { ...odd, value: odd.value.negativeInfinity + odd.value.positiveInfinity }),
    ...line('Dimension', vectors?.dimension, false),
    ...line('All zero', vectors?.zero),
    ...line('With NaN', vectors?.withNan),
  ];
}

export function distributionLines({ min, max, sum, mean, deviation, quartiles }: Distribution = {}): Line[] {
  const line = (label: string, figure: Figure<Point> | undefined, textOf = ({ text }: Point) => text): Line[] =>
    figure ? [{ label, text: textOf(figure.value), basis: figure.basis }] : [];
  return [
    ...line('Min', min),
    ...['25%', 'Median', '75%'].flatMap((label, i) =>
      line(label, quartiles && { ...quartiles, value: quartiles.value[i] }),
    ),
    ...line('Max', max),
    ...line('Sum', sum),
    ...line('Mean', mean, roundedText),
    ...line('Std. dev.', deviation, roundedText),
  ];
}

/** Says which values, if any, are in none of a distribution's figures. */
export function leftOutText({ nonFinite }: Distribution = {}): string | undefined {
  const { nan = 0, negativeInfinity = 0, positiveInfinity = 0 } = nonFinite?.value ?? {};
  const kinds = [nan > 0 && 'NaN', negativeInfinity + positiveInfinity > 0 && 'infinite values'].filter(Boolean);
  return kinds.length > 0 ? `These figures leave out ${kinds.join(' and ')}.` : undefined;
}
