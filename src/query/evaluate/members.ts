// The loops that test a whole buffer. Each sets `out[row]` to 1 for a member and 0 for any other value.

import type { Scalar } from '../../table/zones.ts';
import { compareBytes } from '../../variant/keys.ts';
import { isLike } from './like.ts';
import { type Interval, isWithin, type ValueSet } from './value-set.ts';
import { type Bytes, type Numbers, SIGN, type Values, type Words, wordsOf } from './values.ts';

export type Members = (values: Values, out: Uint8Array) => void;

/** What is worked out for the first buffer is kept for the rest, which are of the same type. */
export function membersOf(set: ValueSet): Members {
  if (set.kind === 'like') {
    return (values, out) => {
      const { bytes, offsets } = values as Bytes;
      for (let row = 0; row < out.length; row++) out[row] = +isLike(set.pattern, bytes, offsets[row], offsets[row + 1]);
    };
  }
  if (set.kind === 'interval') return (values, out) => within(set, values, out);
  if (set.points.length === 1 && typeof set.points[0] !== 'object') {
    const bound = { value: set.points[0], isOpen: false };
    return membersOf({ kind: 'interval', low: bound, high: bound });
  }
  let among: Members | undefined;
  return (values, out) => {
    among ??= amongPoints(set.points, values);
    among(values, out);
  };
}

function within(interval: Interval, values: Values, out: Uint8Array): void {
  if (!interval.low && !interval.high) out.fill(1);
  else if (values.kind === 'bytes') bytesWithin(interval, values, out);
  else if (values.kind === 'words') wordsWithin(interval, values, out);
  else numbersWithin(interval, values, out);
}

function numbersWithin(interval: Interval, { numbers }: Numbers, out: Uint8Array): void {
  const { low, high } = interval;
  const from = Number(low?.value ?? -Infinity);
  const to = high && !Number.isNaN(high.value) ? Number(high.value) : Infinity;
  const [takesFrom, takesTo, takesNaN] = [from, to, NaN].map((value) => +isWithin(value, interval));
  for (let row = 0; row < out.length; row++) {
    const value = numbers[row];
    // No branch depends on the value, since half of them would be mispredicted.
    const atEdge = (+(value === from) & takesFrom) | (+(value === to) & takesTo) | (+Number.isNaN(value) & takesNaN);
    out[row] = (+(value > from) & +(value < to)) | atEdge;
  }
}

function limitsOf({ width, flip }: Words): [least: bigint, most: bigint] {
  const half = 1n << BigInt(32 * width - 1);
  return flip ? [0n, 2n * half - 1n] : [-half, half - 1n];
}

function wordsWithin({ low, high }: Interval, values: Words, out: Uint8Array): void {
  const { words, width, flip } = values;
  const [least, most] = limitsOf(values);
  const first = low ? (low.value as bigint) + BigInt(low.isOpen) : least;
  const last = high ? (high.value as bigint) - BigInt(high.isOpen) : most;
  if (first > last || first > most || last < least) {
    out.fill(0);
    return;
  }
  const top = width - 1;
  const [from, to] = [first < least ? least : first, last > most ? most : last].map((bound) =>
    wordsOf(bound, width).map((word, i) => word ^ (i === top ? flip : SIGN)),
  );
  for (let row = 0, at = 0; row < out.length; row++) {
    // From the lowest word up, each overrules those below it unless it is equal.
    let isAbove = 1;
    let isBelow = 1;
    for (let i = 0; i < width; i++) {
      const word = words[at++] ^ (i === top ? flip : SIGN);
      isAbove = +(word > from[i]) | (+(word === from[i]) & isAbove);
      isBelow = +(word < to[i]) | (+(word === to[i]) & isBelow);
    }
    out[row] = isAbove & isBelow;
  }
}

function bytesWithin({ low, high }: Interval, { bytes, offsets }: Bytes, out: Uint8Array): void {
  const [from, to] = [low?.value, high?.value] as (Uint8Array | undefined)[];
  const [least, most] = [low?.isOpen ? 1 : 0, high?.isOpen ? -1 : 0];
  for (let row = 0; row < out.length; row++) {
    const start = offsets[row];
    const end = offsets[row + 1];
    const isAbove = !from || compareBytes(bytes, start, end, from) >= least;
    out[row] = +(isAbove && (!to || compareBytes(bytes, start, end, to) <= most));
  }
}

function amongPoints(points: readonly Scalar[], shape: Values): Members {
  if (shape.kind === 'bytes') return amongBytes(points as Uint8Array[]);
  if (shape.kind === 'words') {
    const [least, most] = limitsOf(shape);
    const fitting = (points as bigint[]).filter((point) => point >= least && point <= most);
    const among = amongBytes(fitting.map((point) => new Uint8Array(wordsOf(point, shape.width).buffer)));
    return (values, out) => among(asBytes(values as Words, out.length), out);
  }
  const set = new Set(points.map(Number));
  return (values, out) => {
    const { numbers } = values as Numbers;
    for (let row = 0; row < out.length; row++) out[row] = +set.has(numbers[row]);
  };
}

function asBytes({ words, width }: Words, length: number): Bytes {
  const offsets = new Int32Array(length + 1);
  for (let row = 0; row <= length; row++) offsets[row] = 4 * width * row;
  return { kind: 'bytes', bytes: new Uint8Array(words.buffer, words.byteOffset, words.byteLength), offsets };
}

/** FNV-1a. */
function hash(bytes: Uint8Array, start: number, end: number): number {
  let state = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) state = Math.imul(state ^ bytes[at], 0x01000193);
  return state ^ (state >>> 15);
}

function amongBytes(points: readonly Uint8Array[]): Members {
  const mask = 2 ** Math.ceil(Math.log2(4 * points.length + 16)) - 1;
  const table = new Array<Uint8Array | undefined>(mask + 1).fill(undefined);
  const slotOf = (bytes: Uint8Array, start: number, end: number): number => {
    for (let slot = hash(bytes, start, end) & mask; ; slot = (slot + 1) & mask) {
      const point = table[slot];
      if (!point || compareBytes(bytes, start, end, point) === 0) return slot;
    }
  };
  // Most values are told by their length and last byte alone. For each last byte, a bit for each length.
  const lengths = new Int32Array(256);
  for (const point of points) {
    table[slotOf(point, 0, point.length)] = point;
    lengths[point.at(-1) ?? 0] |= 1 << point.length;
  }
  return (values, out) => {
    const { bytes, offsets } = values as Bytes;
    for (let row = 0; row < out.length; row++) {
      const start = offsets[row];
      const end = offsets[row + 1];
      const mayMatch = (lengths[end > start ? bytes[end - 1] : 0] >>> (end - start)) & 1;
      out[row] = mayMatch && +(table[slotOf(bytes, start, end)] !== undefined);
    }
  };
}
