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

/**
 * Copies the definition levels of the entries that begin a slot in an array `depth` lists deep, which exists from
 * level `slotLevel`. Returns how many; `out` needs room for `count`.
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
  for (let i: u32 = 0; i < count; i++) {
    const definition = u32(load<u8>(definitions + i));
    store<u8>(at, definition);
    at += u32(definition >= slotLevel) & u32(u32(load<u8>(repetitions + i)) <= depth);
  }
  return at - out;
}

/**
 * Writes the offsets of the lists that have such slots, and whose items exist from `itemLevel`.
 * Returns the number of lists; `out` needs room for `count` + 1 offsets.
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
  for (let i: u32 = 0; i < count; i++) {
    const definition = u32(load<u8>(definitions + i));
    const repetition = u32(load<u8>(repetitions + i));
    store<u32>(at, items);
    at += (u32(definition >= slotLevel) & u32(repetition <= depth)) << 2;
    items += u32(definition >= itemLevel) & u32(repetition <= depth + 1);
  }
  store<u32>(at, items);
  return (at - out) >> 2;
}
