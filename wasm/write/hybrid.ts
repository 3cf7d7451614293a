// Parquet's mix of repeated and bit-packed runs. The output takes at most one byte more than `width` for each eight
// values, and 16 bytes besides.

import { writeVarint } from './varint';

/** A repeat that packs into fewer bits than this costs more in run headers than it saves. */
const MIN_REPEAT_BITS: u32 = 64;

function valueAt<T>(values: usize, index: u32): u32 {
  return u32(load<T>(values + index * sizeof<T>()));
}

function writePacked<T>(values: usize, start: u32, end: u32, width: u32, out: usize): usize {
  if (start == end) return out;
  const groups = (end - start + 7) >> 3;
  out = writeVarint(out, (groups << 1) | 1);
  const outEnd = out + groups * width;
  let pending: u64 = 0;
  let bits: u32 = 0;
  for (let i = start; i < end; i++) {
    pending |= u64(inline.always(valueAt<T>(values, i))) << bits;
    bits += width;
    if (bits < 32) continue;
    store<u32>(out, u32(pending));
    out += 4;
    pending >>= 32;
    bits -= 32;
  }
  // The last group is filled up with zeros.
  for (; out < outEnd; out += 4, pending = 0) store<u32>(out, u32(pending));
  return outEnd;
}

function writeRuns<T>(values: usize, count: u32, width: u32, out: usize): u32 {
  const minRepeat = max<u32>(8, MIN_REPEAT_BITS / width);
  let end = out;
  let written: u32 = 0;
  // Only the last packed run may be short of a multiple of eight, so a repeat can begin only at one.
  for (let at: u32 = 0; at + minRepeat <= count; ) {
    const value = inline.always(valueAt<T>(values, at));
    let next = at + 1;
    if (inline.always(valueAt<T>(values, at + minRepeat - 1)) == value)
      while (next < count && inline.always(valueAt<T>(values, next)) == value) next++;
    if (next - at < minRepeat) {
      at += 8;
      continue;
    }
    end = writeVarint(writePacked<T>(values, written, at, width, end), (next - at) << 1);
    store<u32>(end, value);
    end += (width + 7) >> 3;
    written = at = next;
  }
  return u32(writePacked<T>(values, written, count, width, end) - out);
}

/** Encodes bytes of `width` bits, at least 1. Returns the size. */
export function writeLevels(levels: usize, count: u32, width: u32, out: usize): u32 {
  return writeRuns<u8>(levels, count, width, out);
}

/** Encodes u32 of `width` bits, at least 1. Returns the size. */
export function writeIndices(indices: usize, count: u32, width: u32, out: usize): u32 {
  return writeRuns<u32>(indices, count, width, out);
}
