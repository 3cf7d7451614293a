// In a Variant, values of several types must compare with each other, so each family has one form of key.

import { MAX_DECIMAL_DIGITS } from '../../variant/types.ts';
import type { Family } from '../evaluate/family.ts';
import { scalarAt, type Values, wordsOf } from '../evaluate/values.ts';
import { parseExact, scaled } from '../language/exact-number.ts';
import { fixedKeys, type Keys, keysOf, writeDouble } from './keys.ts';

/** Enough for 64 bits of microseconds, as nanoseconds. */
const INSTANT_WORDS = 3;
/** Enough for 38 digits on either side of the point. */
const EXACT_WORDS = 8;
/** Numbers of up to 15 digits each have a double of their own. */
const SHORT = 10n ** 15n;

export function variantKeys(values: Values, count: number, { name, factor, scale }: Family): Keys {
  if (name === 'number') return numberKeys(values, count, scale);
  if (name !== 'instant') return keysOf(values, count);
  const words = new Int32Array(count * INSTANT_WORDS);
  for (let i = 0; i < count; i++)
    words.set(wordsOf((scalarAt(values, i) as bigint) * factor, INSTANT_WORDS), i * INSTANT_WORDS);
  return keysOf({ kind: 'words', words, width: INSTANT_WORDS, flip: 0 }, count);
}

/**
 * The nearest double; then 0, 1 or 2 for a value below, at or above the digits with which that double is shown;
 * then, unless that is 1, all the digits.
 */
function numberKeys(values: Values, count: number, scale: number): Keys {
  const { words, offsets } = fixedKeys(count, 'numbers' in values ? 3 : 3 + EXACT_WORDS);
  let at = 0;
  for (let i = 0; i < count; offsets[++i] = at) {
    const value = 'numbers' in values ? values.numbers[i] : (scalarAt(values, i) as bigint);
    const nearest = scale === 0 ? Number(value) : Number(`${value}e${-scale}`);
    writeDouble(nearest, words, at);
    words[at + 2] = 1;
    at += 3;
    if (typeof value === 'number' || (value > -SHORT && value < SHORT)) continue;
    const [exact] = scaled({ digits: value, exponent: -scale }, MAX_DECIMAL_DIGITS);
    const [shown] = scaled(parseExact(String(nearest)) ?? { digits: 0n, exponent: 0 }, MAX_DECIMAL_DIGITS);
    if (exact === shown) continue;
    words[at - 1] = exact < shown ? 0 : 2;
    words.set(wordsOf(exact, EXACT_WORDS).reverse(), at);
    at += EXACT_WORDS;
  }
  return { words, offsets };
}
