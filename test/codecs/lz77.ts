// Plain writers of Snappy and LZ4 from a list of steps, so that tests choose every length and distance themselves.

import fc from 'fast-check';
import { noise } from './samples.ts';

/** Some literals, then a match. */
export interface Step {
  readonly literals: Buffer;
  readonly distance: number;
  readonly length: number;
}

const upTo = (max: number) => fc.oneof({ arbitrary: fc.nat(20), weight: 4 }, fc.nat(300), fc.nat(max));

/** Lists of steps whose matches stay within what was written. */
export function stepLists(minMatch: number, maxDistance: number): fc.Arbitrary<Step[]> {
  const wish = fc.tuple(upTo(70_000), upTo(maxDistance - 1), upTo(1000));
  return fc.array(wish, { maxLength: 80, size: 'max' }).map((wishes) => {
    let written = 0;
    return wishes.map(([count, distance, length], index) => {
      const literals = noise(index === 0 ? count + 1 : count, index);
      const step = { literals, distance: 1 + (distance % (written + literals.length)), length: minMatch + length };
      written += literals.length + step.length;
      return step;
    });
  });
}

/** What the steps stand for, a byte at a time. */
export function expand(steps: Step[]): Buffer {
  const out = Buffer.alloc(steps.reduce((sum, step) => sum + step.literals.length + step.length, 0));
  let at = 0;
  for (const { literals, distance, length } of steps) {
    at += literals.copy(out, at);
    for (const end = at + length; at < end; at++) out[at] = out[at - distance];
  }
  return out;
}

export function littleEndian(value: number, size: number): number[] {
  return Array.from({ length: size }, (_, index) => (value >>> (8 * index)) & 255);
}

function varint(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];
}

function snappyLiterals(literals: Buffer, widest: boolean): Buffer[] {
  const last = literals.length - 1;
  if (last < 0) return [];
  const size = widest ? 4 : last < 60 ? 0 : Math.ceil(Math.log2(last + 1) / 8);
  return [Buffer.of((size === 0 ? last : 59 + size) << 2, ...littleEndian(last, size)), literals];
}

function snappyCopy(distance: number, length: number, widest: boolean): Buffer {
  if (widest || distance > 0xffff) return Buffer.of(((length - 1) << 2) | 3, ...littleEndian(distance, 4));
  if (length < 4 || length > 11 || distance > 2047) return Buffer.of((length << 2) - 2, ...littleEndian(distance, 2));
  return Buffer.of(((distance >> 8) << 5) | ((length - 4) << 2) | 1, distance & 255);
}

/** `widest` picks the longest form of each element, which is valid though no compressor would. */
export function writeSnappy(steps: Step[], widest = false): Buffer {
  const parts: Buffer[] = [Buffer.from(varint(expand(steps).length))];
  for (const { literals, distance, length } of steps) {
    parts.push(...snappyLiterals(literals, widest));
    for (let left = length; left > 0; left -= 64) parts.push(snappyCopy(distance, Math.min(left, 64), widest));
  }
  return Buffer.concat(parts);
}

function lz4Overflow(length: number): Buffer {
  if (length < 15) return Buffer.alloc(0);
  return Buffer.concat([Buffer.alloc(Math.floor((length - 15) / 255), 255), Buffer.of((length - 15) % 255)]);
}

/** A block of the steps and then `ending`, as literals. */
export function writeLz4(steps: Step[], ending: Buffer): Buffer {
  const start = (literals: Buffer, match: number) => [
    Buffer.of((Math.min(literals.length, 15) << 4) | Math.min(match, 15)),
    lz4Overflow(literals.length),
    literals,
  ];
  const sequences = steps.flatMap(({ literals, distance, length }) => [
    ...start(literals, length - 4),
    Buffer.from(littleEndian(distance, 2)),
    lz4Overflow(length - 4),
  ]);
  return Buffer.concat([...sequences, ...start(ending, 0)]);
}

/** Short steps of every kind, for tests that need one fixed input. */
export const SHORT_STEPS: Step[] = Array.from({ length: 120 }, (_, index) => ({
  literals: noise(index === 0 ? 70 : (index * 7) % 19, index),
  distance: 1 + ((index * 13) % (70 + index * 4)),
  length: 4 + ((index * 5) % 31),
}));
