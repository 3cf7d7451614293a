// A sort key is a run of unsigned words that compare as the values do. No key is the start of another.

import { type Bytes, type Numbers, SIGN, type Values, type Words } from '../evaluate/values.ts';

export interface Keys {
  readonly words: Uint32Array;
  /** One more than there are keys. */
  readonly offsets: Uint32Array;
}

export function compareKeysAt(a: Keys, i: number, b: Keys, j: number, depth = 0): number {
  const end = a.offsets[i + 1];
  for (let x = a.offsets[i] + depth, y = b.offsets[j] + depth; x < end; x++, y++)
    if (a.words[x] !== b.words[y]) return a.words[x] < b.words[y] ? -1 : 1;
  return 0;
}

/** Room for `count` keys of one size. */
export function fixedKeys(count: number, width: number): Keys {
  const offsets = new Uint32Array(count + 1);
  for (let i = 1; i <= count; i++) offsets[i] = i * width;
  return { words: new Uint32Array(count * width), offsets };
}

/** For values that are all of one type. */
export function keysOf(values: Values, count: number): Keys {
  if (values.kind === 'bytes') return byteKeys(values, count);
  if (values.kind === 'words') return wordKeys(values, count);
  if (values.kind === 'integers') return integerKeys(values, count);
  const keys = fixedKeys(count, 2);
  for (let i = 0; i < count; i++) writeDouble(values.numbers[i], keys.words, 2 * i);
  return keys;
}

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** Takes two words. The two zeros are equal, and so are all NaNs, above every number. */
export function writeDouble(value: number, words: Uint32Array, at: number): void {
  double[0] = value + 0;
  const negative = halves[1] >> 31;
  words[at] = Number.isNaN(value) ? -1 : halves[1] ^ (negative | SIGN);
  words[at + 1] = Number.isNaN(value) ? -1 : halves[0] ^ negative;
}

function integerKeys({ numbers }: Numbers, count: number): Keys {
  const keys = fixedKeys(count, 1);
  const flip = numbers instanceof Uint32Array ? 0 : SIGN;
  for (let i = 0; i < count; i++) keys.words[i] = numbers[i] ^ flip;
  return keys;
}

function wordKeys({ words, width, flip }: Words, count: number): Keys {
  const keys = fixedKeys(count, width);
  for (let at = 0; at < count * width; at += width) {
    for (let i = 0; i < width; i++) keys.words[at + i] = words[at + width - 1 - i];
    keys.words[at] ^= flip ^ SIGN;
  }
  return keys;
}

/** A word holds three bytes, then how many of them count, or 4 if more follow. */
function byteKeys({ bytes, offsets: starts }: Bytes, count: number): Keys {
  const offsets = new Uint32Array(count + 1);
  for (let i = 0; i < count; i++) offsets[i + 1] = offsets[i] + Math.max(1, Math.ceil((starts[i + 1] - starts[i]) / 3));
  const words = new Uint32Array(offsets[count]);
  for (let i = 0, to = 0; i < count; i++) {
    let at = starts[i];
    let left = starts[i + 1] - at;
    for (; left > 3; at += 3, left -= 3)
      words[to++] = (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | 4;
    let last = left;
    for (let byte = 0; byte < left; byte++) last |= bytes[at + byte] << (24 - 8 * byte);
    words[to++] = last;
  }
  return { words, offsets };
}
