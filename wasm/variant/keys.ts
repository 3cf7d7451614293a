// The keys of metadata that `locateKeys` has checked. Writers repeat keys, so ids say nothing of equality or order.

import { compareBytes } from '../bits/bytes';
import { uintAt } from './cursor';

const SORTED_FLAG: u32 = 0x10;

/** A name is its address in the low half and its length in the high half. */
export type Name = u64;

export function keyWidth(keys: usize): u32 {
  return (<u32>load<u8>(keys) >> 6) + 1;
}

export function keyCount(keys: usize): u32 {
  return uintAt(keys + 1, keyWidth(keys));
}

export function nameOf(keys: usize, id: u32): Name {
  const width = keyWidth(keys);
  const offsets = keys + 1 + width;
  const start = uintAt(offsets + id * width, width);
  const end = uintAt(offsets + (id + 1) * width, width);
  return <u64>(offsets + (uintAt(keys + 1, width) + 1) * width + start) | ((<u64>(end - start)) << 32);
}

/** Orders names by their unsigned bytes. */
export function compareNames(a: Name, b: Name): i32 {
  return inline.always(compareBytes(<usize>a, <usize>(a >> 32), <usize>b, <usize>(b >> 32)));
}

export function isKey(keys: usize, id: u32, name: Name): bool {
  const key = inline.always(nameOf(keys, id));
  const length = name >> 32;
  if (key >> 32 != length) return false;
  if (length >= 8) return compareNames(key, name) == 0;
  return ((load<u64>(<usize>key) ^ load<u64>(<usize>name)) & (((<u64>1) << (length << 3)) - 1)) == 0;
}

/** An id of `name`, or -1. */
export function findKey(keys: usize, name: Name): i32 {
  const count = keyCount(keys);
  let low: u32 = 0;
  let high: u32 = load<u8>(keys) & SORTED_FLAG ? count : 0;
  while (low < high) {
    const middle = (low + high) >> 1;
    const order = compareNames(nameOf(keys, middle), name);
    if (order == 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  // DuckDB sets the flag on keys that are not sorted, so a search that misses proves nothing.
  for (let id: u32 = 0; id < count; id++) if (isKey(keys, id, name)) return id;
  return -1;
}
