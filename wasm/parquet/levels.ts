// Repetition and definition levels, one byte for each entry.

import { OUT_OF_RANGE } from '../status';

/** How many of the levels equal `level`. Returns OUT_OF_RANGE if one is above `highest`. */
export function countLevel(levels: usize, count: u32, level: u32, highest: u32): i32 {
  const wanted = i8x16.splat(i8(level));
  let seen = i8x16.splat(0);
  let found = 0;
  let i: u32 = 0;
  for (; i + 16 <= count; i += 16) {
    const block = v128.load(levels + i);
    seen = i8x16.max_u(seen, block);
    found += popcnt(i8x16.bitmask(i8x16.eq(block, wanted)));
  }
  for (; i < count; i++) {
    const one = u32(load<u8>(levels + i));
    if (one > highest) return OUT_OF_RANGE;
    found += i32(one == level);
  }
  return v128.any_true(i8x16.gt_u(seen, i8x16.splat(i8(highest)))) ? OUT_OF_RANGE : found;
}

/** How many entries pass before a row begins that is not among the next `rows`; `count` if none does. */
export function entriesOfRows(repetitions: usize, count: u32, rows: u32): u32 {
  for (let i: u32 = 0; i < count; i += 16) {
    let starts = i8x16.bitmask(i8x16.eq(v128.load(repetitions + i), i8x16.splat(0)));
    if (u32(popcnt(starts)) > rows) {
      for (; rows > 0; rows--) starts &= starts - 1;
      return min<u32>(count, i + ctz(starts));
    }
    rows -= popcnt(starts);
  }
  return count;
}

/** For each byte, the positions of its set bits, and for each of its bits how many lower ones are set. */
const SET_BITS = memory.data(256 * 8, 8);
const BITS_BELOW = memory.data(256 * 8, 8);

for (let byte: u32 = 0; byte < 256; byte++) {
  for (let bit: u32 = 0; bit < 8; bit++) {
    const below = popcnt(byte & ((1 << bit) - 1));
    store<u8>(byte * 8 + bit, below, BITS_BELOW);
    if ((byte >> bit) & 1) store<u8>(byte * 8 + below, bit, SET_BITS);
  }
}

/** A bit for each of up to 16 entries that is defined to at least `level` and repeats no deeper than `depth`. */
function entriesAt(definitions: usize, repetitions: usize, count: u32, level: u32, depth: u32): u32 {
  const isDefined = i8x16.ge_u(v128.load(definitions), i8x16.splat(i8(level)));
  const isShallow = i8x16.le_u(v128.load(repetitions), i8x16.splat(i8(depth)));
  return i8x16.bitmask(v128.and(isDefined, isShallow)) & ((1 << min<u32>(count, 16)) - 1);
}

/**
 * Copies the definition levels of the entries that begin a slot in an array `depth` lists deep, which exists from
 * level `slotLevel`. Returns how many; `out` needs room for `count`. May write eight bytes more.
 */
export function slotLevels(
  definitions: usize,
  repetitions: usize,
  count: u32,
  depth: u32,
  slotLevel: u32,
  out: usize,
): u32 {
  let at = out;
  for (let i: u32 = 0; i < count; i += 16) {
    const slots = inline.always(entriesAt(definitions + i, repetitions + i, count - i, slotLevel, depth));
    const block = v128.load(definitions + i);
    v128.store64_lane(at, i8x16.swizzle(block, v128.load64_zero((slots & 255) << 3, SET_BITS)), 0);
    at += popcnt(slots & 255);
    const upper = i8x16.add(v128.load64_zero((slots >> 8) << 3, SET_BITS), i8x16.splat(8));
    v128.store64_lane(at, i8x16.swizzle(block, upper), 0);
    at += popcnt(slots >> 8);
  }
  return at - out;
}

/**
 * Writes the offsets of the lists that have such slots, and whose items exist from `itemLevel`.
 * Returns the number of lists; `out` needs room for `count` + 1 offsets. May write seven more.
 */
export function listOffsets(
  definitions: usize,
  repetitions: usize,
  count: u32,
  depth: u32,
  slotLevel: u32,
  itemLevel: u32,
  out: usize,
): u32 {
  let at = out;
  let items: u32 = 0;
  for (let i: u32 = 0; i < count; i += 8) {
    const left = min<u32>(count - i, 8);
    const slots = inline.always(entriesAt(definitions + i, repetitions + i, left, slotLevel, depth));
    const begun = inline.always(entriesAt(definitions + i, repetitions + i, left, itemLevel, depth + 1));
    const before = i8x16.swizzle(v128.load64_zero(begun << 3, BITS_BELOW), v128.load64_zero(slots << 3, SET_BITS));
    const wide = i16x8.extend_low_i8x16_u(before);
    v128.store(at, i32x4.add(i32x4.extend_low_i16x8_u(wide), i32x4.splat(items)));
    v128.store(at, i32x4.add(i32x4.extend_high_i16x8_u(wide), i32x4.splat(items)), 16);
    at += popcnt(slots) << 2;
    items += popcnt(begun);
  }
  store<u32>(at, items);
  return (at - out) >> 2;
}
