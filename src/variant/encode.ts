// Lays out metadata, objects and arrays around bytes that are already encoded.

import { compareBytes } from '../io/compare-bytes.ts';
import { Basic } from './cursor.ts';
import { areAscending, SORTED_FLAG } from './keys.ts';

const VERSION = 1;
const MAX_SMALL = 255;

const widthOf = (value: number): number => (39 - Math.clz32(value | 1)) >> 3;

/** Integers of one width. */
type Run = readonly [values: readonly number[], width: number];

function offsetsOf(parts: readonly Uint8Array[]): number[] {
  const offsets = [0];
  for (const part of parts) offsets.push(offsets[offsets.length - 1] + part.length);
  return offsets;
}

/** A header byte, then runs of little-endian integers, then `parts`. */
export function layOut(header: number, runs: readonly Run[], parts: readonly Uint8Array[]): Uint8Array {
  const head = runs.reduce((size, [values, width]) => size + values.length * width, 1);
  const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, head));
  bytes[0] = header;
  let at = 1;
  for (const [values, width] of runs)
    for (const value of values) for (let shift = 0; shift < width * 8; shift += 8) bytes[at++] = value >>> shift;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

/** The keys keep their order, and are flagged as sorted only if they are. */
export function metadataBytes(names: readonly Uint8Array[]): Uint8Array {
  const offsets = offsetsOf(names);
  const width = widthOf(Math.max(names.length, offsets[names.length]));
  return layOut(
    VERSION | (areAscending(names) ? SORTED_FLAG : 0) | ((width - 1) << 6),
    [[[names.length, ...offsets], width]],
    names,
  );
}

export function arrayBytes(items: readonly Uint8Array[]): Uint8Array {
  const offsets = offsetsOf(items);
  const width = widthOf(offsets[items.length]);
  const isLarge = items.length > MAX_SMALL;
  const count: Run = [[items.length], isLarge ? 4 : 1];
  return layOut(Basic.array | ((width - 1) << 2) | (isLarge ? 0x10 : 0), [count, [offsets, width]], items);
}

export interface EncodedField {
  readonly id: number;
  readonly value: Uint8Array;
}

/** Puts the fields in the order of their keys, which `names` gives by id. */
export function objectBytes(fields: readonly EncodedField[], names: readonly Uint8Array[]): Uint8Array {
  const sorted = fields.toSorted((a, b) => compareBytes(names[a.id], names[b.id]));
  const ids = sorted.map(({ id }) => id);
  const values = sorted.map(({ value }) => value);
  const offsets = offsetsOf(values);
  const width = widthOf(offsets[values.length]);
  const idWidth = widthOf(ids.reduce((bits, id) => bits | id, 0));
  const isLarge = fields.length > MAX_SMALL;
  const count: Run = [[fields.length], isLarge ? 4 : 1];
  const header = Basic.object | ((width - 1) << 2) | ((idWidth - 1) << 4) | (isLarge ? 0x40 : 0);
  return layOut(header, [count, [ids, idWidth], [offsets, width]], values);
}
