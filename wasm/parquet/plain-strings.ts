// PLAIN byte arrays: each is a u32 length and its bytes.

import { copyLoosely } from '../bits/copy';
import { ENDS_EARLY } from '../status';

/**
 * Sizes and copies `count` strings in one pass. `offsets` points at the offset where `out` ends now, and `out` has
 * room for `length` more bytes. Returns how much input it used.
 */
export function copyPlainStrings(source: usize, length: usize, count: u32, offsets: usize, out: usize): i32 {
  // Setting the length prefixes aside leaves one bound to check for each string.
  if (u64(count) * 4 > u64(length)) return ENDS_EARLY;
  let size = load<u32>(offsets);
  const limit = size + length - count * 4;
  const last = offsets + count * 4;
  let at = source;
  for (; offsets < last; offsets += 4) {
    const bytes = load<u32>(at);
    if (bytes > limit - size) return ENDS_EARLY;
    inline.always(copyLoosely(out + size, at + 4, bytes));
    at += 4 + bytes;
    size += bytes;
    store<u32>(offsets, size, 4);
  }
  return at - source;
}

/** Returns how much input `count` strings take. */
export function skipPlainStrings(source: usize, length: usize, count: u32): i32 {
  let used: usize = 0;
  for (; count > 0; count--) {
    if (length - used < 4 || load<u32>(source + used) > length - used - 4) return ENDS_EARLY;
    used += 4 + load<u32>(source + used);
  }
  return used;
}
