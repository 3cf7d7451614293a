import { copyLoosely } from '../bits/copy';
import { MALFORMED } from '../status';

/** An unsigned integer of 1 to 8 bytes. */
export function loadWord(source: usize, size: u32): u64 {
  return load<u64>(source) & (u64.MAX_VALUE >> (64 - 8 * size));
}

/**
 * Continues the offsets from the one at `out` by `count` + 1 offsets of `size` bytes, which must rise and stay within
 * `limit`. Returns the distance from their first to their last.
 */
export function continueOffsets(source: usize, size: u32, count: u32, limit: u32, out: usize): i32 {
  const first = loadWord(source, size);
  const base = load<u32>(out) - u32(first);
  let last = first;
  let falls = false;
  for (let i: u32 = 1; i <= count; i++) {
    const offset = inline.always(loadWord(source + i * size, size));
    if (offset < last) falls = true;
    store<u32>(out + i * 4, base + u32(offset));
    last = offset;
  }
  return falls || last > limit ? MALFORMED : i32(last - first);
}

function copyEach<T>(source: usize, stride: u32, count: u32, out: usize): void {
  for (let i: u32 = 0; i < count; i++) store<T>(out + i * sizeof<T>(), load<T>(source + i * stride));
}

/** Copies `size` bytes from each of `count` rows that are `stride` apart. */
export function copyStrided(source: usize, stride: u32, size: u32, count: u32, out: usize): void {
  if (size == 4) copyEach<u32>(source, stride, count, out);
  else if (size == 8) copyEach<u64>(source, stride, count, out);
  else for (let i: u32 = 0; i < count; i++) inline.always(copyLoosely(out + i * size, source + i * stride, size));
}

/** Gives a byte, zero for a clear bit, to the first `bits` bits of each of `count` rows that are `stride` bytes apart. */
export function spreadBits(source: usize, stride: u32, bits: u32, count: u32, out: usize): void {
  for (let row: u32 = 0; row < count; row++, source += stride, out += bits) {
    for (let bit: u32 = 0; bit < bits; bit += 8) {
      store<u64>(out + bit, (u64(load<u8>(source + (bit >> 3))) * 0x0101010101010101) & 0x8040201008040201);
    }
  }
}
