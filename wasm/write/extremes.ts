// Each kernel takes at least one value, and writes two spans to `out`: the least value's and the greatest's.

import { compareBytes, leadingWord } from '../bits/bytes';
import { addressAt, lengthAt } from './spans';

function report(values: usize, least: u32, greatest: u32, width: u32, out: usize): void {
  store<u32>(out, addressAt(values, least, width));
  store<u32>(out, lengthAt(values, least, width), 4);
  store<u32>(out, addressAt(values, greatest, width), 8);
  store<u32>(out, lengthAt(values, greatest, width), 12);
}

/** Compares numbers as 64-bit keys, with their bits at the top. `infinity` is 0 for integers. */
function numberExtremes(values: usize, count: u32, width: u32, flip: i64, infinity: i64, out: usize): u32 {
  let least: u32 = 0;
  let greatest: u32 = 0;
  let leastKey = i64.MAX_VALUE;
  let greatestKey = i64.MIN_VALUE;
  let nans: u32 = 0;
  const shift = 64 - 8 * width;
  for (let i: u32 = 0; i < count; i++) {
    let key = (load<i64>(values + i * width) << shift) ^ flip;
    if (infinity != 0) {
      nans += u32((key & i64.MAX_VALUE) > infinity);
      key ^= (key >> 63) >>> 1;
    }
    if (key < leastKey) {
      leastKey = key;
      least = i;
    }
    if (key > greatestKey) {
      greatestKey = key;
      greatest = i;
    }
  }
  report(values, least, greatest, width, out);
  return nans;
}

/** For little-endian integers of up to 8 bytes. */
export function integerExtremes(values: usize, count: u32, width: u32, isSigned: bool, out: usize): void {
  inline.always(numberExtremes(values, count, width, isSigned ? 0 : i64.MIN_VALUE, 0, out));
}

/** For floats of 2, 4 or 8 bytes. Returns how many are NaN; if any is, the extremes mean nothing. */
export function floatExtremes(values: usize, count: u32, width: u32, out: usize): u32 {
  const infinity = i64(width == 2 ? 0x7c00 : width == 4 ? 0x7f80 : 0x7ff0) << 48;
  return inline.always(numberExtremes(values, count, width, 0, infinity, out));
}

function compareAt(values: usize, a: u32, b: u32, width: u32): i32 {
  const aLength = inline.always(lengthAt(values, a, width));
  const bLength = inline.always(lengthAt(values, b, width));
  if (min(aLength, bLength) <= 8) return aLength - bLength;
  return compareBytes(addressAt(values, a, width), aLength, addressAt(values, b, width), bLength);
}

/** For runs of bytes or, if `isSigned`, big-endian integers. Their first eight bytes decide most comparisons. */
export function byteExtremes(values: usize, count: u32, width: u32, isSigned: bool, out: usize): void {
  let least: u32 = 0;
  let greatest: u32 = 0;
  let leastKey = u64.MAX_VALUE;
  let greatestKey: u64 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const address = inline.always(addressAt(values, i, width));
    const word = inline.always(leadingWord(address, inline.always(lengthAt(values, i, width))));
    const key = inline.always(bswap<u64>(word)) ^ (u64(isSigned) << 63);
    if (key < leastKey || (key == leastKey && compareAt(values, i, least, width) < 0)) {
      leastKey = key;
      least = i;
    }
    if (key > greatestKey || (key == greatestKey && compareAt(values, i, greatest, width) > 0)) {
      greatestKey = key;
      greatest = i;
    }
  }
  report(values, least, greatest, width, out);
}
