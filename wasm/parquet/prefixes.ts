// DELTA_BYTE_ARRAY: each string is a prefix of the one before it, then a suffix of its own.

import { copyLoosely } from '../bits/copy';
import { ENDS_EARLY, MALFORMED } from '../status';

/**
 * Writes each string's whole length over its suffix length, and returns the suffixes' sum. Checks that each prefix
 * exists, that the suffixes fit in `available` bytes and, unless `width` is 0, that each string is that long.
 */
export function addPrefixLengths(
  prefixes: usize,
  lengths: usize,
  count: u32,
  previous: u32,
  available: u32,
  width: u32,
): i32 {
  let used: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const prefix = load<u32>(prefixes + i * 4);
    const suffix = load<u32>(lengths + i * 4);
    if (suffix > available - used) return ENDS_EARLY;
    if (prefix > previous || (width != 0 && prefix + suffix != width)) return MALFORMED;
    used += suffix;
    previous = prefix + suffix;
    store<u32>(lengths + i * 4, previous);
  }
  return used;
}

/** Writes the strings whose lengths `addPrefixLengths` has checked. `previous` holds the string before the first. */
export function joinPrefixes(
  prefixes: usize,
  lengths: usize,
  count: u32,
  previous: usize,
  suffixes: usize,
  out: usize,
): void {
  for (let i: u32 = 0; i < count; i++) {
    const prefix = load<u32>(prefixes + i * 4);
    const length = load<u32>(lengths + i * 4);
    // The copy may read on into its own output, but only past the prefix.
    inline.always(copyLoosely(out, previous, prefix));
    inline.always(copyLoosely(out + prefix, suffixes, length - prefix));
    suffixes += length - prefix;
    previous = out;
    out += length;
  }
}
