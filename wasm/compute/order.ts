import { compareBytes } from '../bits/bytes';
import { compareWide } from '../numbers/wide';
import { BYTES, FLOAT, INTEGER, WIDE } from './layout';

/** -1, 0 or 1 for two slots. NaN equals itself and is above all numbers; the two zeros are equal. */
export function orderOf(kind: i32, a: usize, b: usize): i32 {
  if (kind == INTEGER) return i32(load<i64>(a) > load<i64>(b)) - i32(load<i64>(a) < load<i64>(b));
  if (kind == FLOAT) {
    const x = load<f64>(a);
    const y = load<f64>(b);
    return i32(x > y) - i32(x < y) + i32(Number.isNaN(x)) - i32(Number.isNaN(y));
  }
  if (kind == BYTES)
    return compareBytes(load<u32>(a), load<u32>(a, 4) - load<u32>(a), load<u32>(b), load<u32>(b, 4) - load<u32>(b));
  return kind == WIDE ? compareWide(a, b) : i32(load<u8>(a)) - i32(load<u8>(b));
}

/** The order of a key of `size` words, as keys.ts makes them, and another. */
export function compareKeys(key: usize, size: u32, other: usize): i32 {
  for (let at: u32 = 0; at < size * 4; at += 4)
    if (load<u32>(key + at) != load<u32>(other + at)) return load<u32>(key + at) < load<u32>(other + at) ? -1 : 1;
  return 0;
}
