// From the way Arrow holds a value to the way Parquet stores it. Each kernel takes `count` values of `from` bytes,
// writes them in `to` bytes, and returns whether all of them fit.

const MILLIS_PER_DAY: i64 = 86400000;
const NANOS_PER_MILLI: i64 = 1000000;

function loadSigned(address: usize, width: u32): i64 {
  const shift = 64 - 8 * width;
  return (load<i64>(address) << shift) >> shift;
}

export function widenSigned(values: usize, count: u32, from: u32, to: u32, out: usize): bool {
  for (let i: u32 = 0; i < count; i++) store<i64>(out + i * to, inline.always(loadSigned(values + i * from, from)));
  return true;
}

export function widenUnsigned(values: usize, count: u32, from: u32, to: u32, out: usize): bool {
  const mask: u64 = (u64(1) << (8 * from)) - 1;
  for (let i: u32 = 0; i < count; i++) store<u64>(out + i * to, load<u64>(values + i * from) & mask);
  return true;
}

export function secondsToMillis(values: usize, count: u32, from: u32, to: u32, out: usize): bool {
  const limit = (i64.MAX_VALUE >> (64 - 8 * to)) / 1000;
  for (let i: u32 = 0; i < count; i++) {
    const seconds = inline.always(loadSigned(values + i * from, from));
    if (seconds > limit || seconds < -limit) return false;
    store<i64>(out + i * to, seconds * 1000);
  }
  return true;
}

export function millisToDays(values: usize, count: u32, from: u32, to: u32, out: usize): bool {
  for (let i: u32 = 0; i < count; i++) {
    const millis = load<i64>(values + i * from);
    const days = i32(millis / MILLIS_PER_DAY);
    if (i64(days) * MILLIS_PER_DAY != millis) return false;
    store<i32>(out + i * to, days);
  }
  return true;
}

/** A decimal of more than 8 bytes is stored big-endian. `to` is at most `from`. */
export function narrowDecimals(values: usize, count: u32, from: u32, to: u32, out: usize): bool {
  for (let i: u32 = 0; i < count; i++, values += from, out += to) {
    const sign = i64(load<i8>(values + to - 1) >> 7);
    for (let at = to; at < from; at += 8)
      if (inline.always(loadSigned(values + at, min<u32>(8, from - at))) != sign) return false;
    if (to <= 8) store<u64>(out, load<u64>(values));
    else for (let at: u32 = 0; at < to; at += 8) store<u64>(out + at, bswap<u64>(load<u64>(values + to - at - 8)));
  }
  return true;
}

/** INTERVAL is months, days and milliseconds, all unsigned. Arrow's three kinds differ in width. */
export function packIntervals(values: usize, count: u32, from: u32, to: u32, out: usize): bool {
  for (let i: u32 = 0; i < count; i++, values += from, out += to) {
    const months = from == 8 ? 0 : load<i32>(values);
    const days = from == 4 ? 0 : from == 8 ? load<i32>(values) : load<i32>(values, 4);
    const nanos = from == 4 ? 0 : from == 8 ? i64(load<i32>(values, 4)) * NANOS_PER_MILLI : load<i64>(values, 8);
    const millis = u32(nanos / NANOS_PER_MILLI);
    if (months < 0 || days < 0 || i64(millis) * NANOS_PER_MILLI != nanos) return false;
    store<i32>(out, months);
    store<i32>(out, days, 4);
    store<u32>(out, millis, 8);
  }
  return true;
}
