// From the way Parquet stores a value to the way Arrow holds it.

import { OK, OUT_OF_RANGE } from '../status';

const JULIAN_DAY_OF_1970: i64 = 2440588;
const MICROS_PER_DAY: i64 = 86400000000;

/** Narrows INT32 to `width` bytes: 1 or 2. Writers differ in how they extend a small integer, so both ways pass. */
export function narrowIntegers(values: usize, count: u32, width: u32, out: usize): i32 {
  const bits = width * 8;
  let fits = true;
  for (let i: u32 = 0; i < count; i++) {
    const value = load<i32>(values + i * 4);
    fits = fits && (value >> bits == 0 || value >> (bits - 1) == -1);
    store<u16>(out + i * width, value);
  }
  return fits ? OK : OUT_OF_RANGE;
}

/** Sign-extends integers of `size` bytes, 4 or 8, to decimals of 16. */
export function widenDecimals(values: usize, count: u32, size: u32, out: usize): void {
  for (let i: u32 = 0; i < count; i++, values += size, out += 16) {
    const value = size == 4 ? i64(load<i32>(values)) : load<i64>(values);
    store<i64>(out, value);
    store<i64>(out, value >> 63, 8);
  }
}

function swapDecimal(value: usize, size: u32, width: u32, out: usize): bool {
  const sign: i8 = size == 0 ? 0 : load<i8>(value) >> 7;
  for (let done: u32 = 0; done < width; done += 8) {
    const bytes = size > done ? min<u32>(size - done, 8) : 0;
    const word = bytes == 0 ? i64(sign) : bswap<i64>(load<i64>(value + size - done - bytes)) >> (64 - 8 * bytes);
    store<i64>(out + done, word);
  }
  // Bytes that were left out must only repeat the sign.
  for (let i = width; i < size; i++) if (load<i8>(value + i - width) != sign) return false;
  return load<i8>(out + width - 1) >> 7 == sign;
}

/** Turns big-endian decimals into ones of `width` bytes. They have `size` bytes each or, if that is 0, `offsets`. */
export function swapDecimals(values: usize, offsets: usize, size: u32, count: u32, width: u32, out: usize): i32 {
  for (let i: u32 = 0; i < count; i++, out += width) {
    const start = size == 0 ? load<u32>(offsets + i * 4) : i * size;
    const length = size == 0 ? load<u32>(offsets + i * 4, 4) - start : size;
    if (!inline.always(swapDecimal(values + start, length, width, out))) return OUT_OF_RANGE;
  }
  return OK;
}

/** INT96 is nanoseconds of the day, then a Julian day. Microseconds reach every year that Spark writes. */
export function int96ToMicros(values: usize, count: u32, out: usize): void {
  for (let i: u32 = 0; i < count; i++, values += 12) {
    const days = i64(load<i32>(values, 8)) - JULIAN_DAY_OF_1970;
    store<i64>(out + i * 8, days * MICROS_PER_DAY + load<i64>(values) / 1000);
  }
}

/** INTERVAL is months, days and milliseconds; Arrow's has nanoseconds. */
export function widenIntervals(values: usize, count: u32, out: usize): void {
  for (let i: u32 = 0; i < count; i++, values += 12, out += 16) {
    store<u64>(out, load<u64>(values));
    store<i64>(out, i64(load<u32>(values, 8)) * 1000000, 8);
  }
}
