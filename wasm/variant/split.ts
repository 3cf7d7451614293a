// Shredding. A slot is the address of a checked value, and moves from `values` to `typed` if it fits the column.

import { MALFORMED, OK } from '../status';
import { copyField, ENTRY_BYTES, sortEntries, writeObject } from './containers';
import { codeAt, itemAt, keyIdAt, lengthAt, OBJECT, sizeAt } from './cursor';
import { compareNames, Name, nameOf } from './keys';
import { setSlot, slotAt } from './slots';
import { highWord, lowWord } from './typed';

/** Moves the values of the codes from `least` to `most`. */
export function takeTyped(values: usize, count: u32, least: u32, most: u32, typed: usize): void {
  for (let i: u32 = 0; i < count; i++) {
    const value = slotAt(values, i);
    const fits = value != 0 && codeAt(value) - least <= most - least;
    setSlot(typed, i, fits ? value : 0);
    if (fits) setSlot(values, i, 0);
  }
}

/** Moves back the decimals of another scale, and those whose size is the 128-bit limit or more. */
export function returnMisfits(
  values: usize,
  count: u32,
  scale: u32,
  limitLow: u64,
  limitHigh: u64,
  typed: usize,
): void {
  for (let i: u32 = 0; i < count; i++) {
    const value = slotAt(typed, i);
    if (!value) continue;
    let low = <u64>lowWord(value);
    let high = <u64>highWord(value);
    if (<i64>high < 0) {
      low = -low;
      high = ~high + u64(low == 0);
    }
    if (load<u8>(value, 1) == scale && (high < limitHigh || (high == limitHigh && low < limitLow))) continue;
    setSlot(values, i, value);
    setSlot(typed, i, 0);
  }
}

export function totalSize(values: usize, count: u32): u32 {
  let size: u32 = 0;
  for (let i: u32 = 0; i < count; i++) if (slotAt(values, i)) size += sizeAt(slotAt(values, i));
  return size;
}

/** The most fields that any object among the values has. */
export function mostFields(values: usize, count: u32): u32 {
  let most: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const value = slotAt(values, i);
    if (value && codeAt(value) == OBJECT) most = max(most, lengthAt(value));
  }
  return most;
}

/** Writes the offsets of a list of the arrays' items, and returns how many they are. */
export function countItems(arrays: usize, count: u32, offsets: usize): u32 {
  let total: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    setSlot(offsets, i, total);
    if (slotAt(arrays, i)) total += lengthAt(slotAt(arrays, i));
  }
  setSlot(offsets, count, total);
  return total;
}

export function splitArrays(arrays: usize, count: u32, items: usize): void {
  let total: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const array = slotAt(arrays, i);
    for (let item: u32 = 0, length = array ? lengthAt(array) : 0; item < length; item++)
      setSlot(items, total++, itemAt(array, item));
  }
}

function findName(names: usize, count: u32, name: Name): i32 {
  let low: u32 = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    const order = compareNames(load<u64>(names + (middle << 3)), name);
    if (order == 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  return -1;
}

/**
 * Deals the fields called by the sorted `names` into `fields`, which has `count` cleared slots for each name.
 * An object's other fields become an object in `out`, which needs `totalSize` bytes, and its slot in `values`.
 * `scratch` has room for `mostFields` entries. Returns MALFORMED if an object has one of the names twice.
 */
export function splitObjects(
  objects: usize,
  keys: usize,
  count: u32,
  names: usize,
  nameCount: u32,
  fields: usize,
  values: usize,
  scratch: usize,
  out: usize,
): i32 {
  for (let row: u32 = 0; row < count; row++) {
    const object = slotAt(objects, row);
    if (!object) continue;
    let end = scratch;
    for (let i: u32 = 0, length = lengthAt(object); i < length; i++) {
      const field = findName(names, nameCount, nameOf(slotAt(keys, row), keyIdAt(object, i)));
      if (field < 0) {
        copyField(end, object, i);
        end += ENTRY_BYTES;
      } else if (slotAt(fields, field * count + row)) return MALFORMED;
      else setSlot(fields, field * count + row, itemAt(object, i));
    }
    if (end == scratch) continue;
    sortEntries(slotAt(keys, row), scratch, end);
    setSlot(values, row, out);
    out = writeObject(out, scratch, end);
  }
  return OK;
}
