// A dictionary is three blocks: its entries in the PLAIN encoding, where each one starts (and the last one ends), and
// a table with open addressing, of 2^`bits` slots that each hold an entry's number plus one.

import { compareBytes, leadingWord } from '../bits/bytes';
import { copyLiterals } from '../codecs/copy';
import { addressAt, lengthAt } from './spans';

const GOLDEN_RATIO: u64 = 0x9e3779b97f4a7c15;

function mix(hash: u64, word: u64): u64 {
  const sum = hash ^ word;
  return (sum ^ (sum >> 32)) * GOLDEN_RATIO;
}

function slotOf(address: usize, length: u32, bits: u32): u32 {
  let hash = u64(length) << 56;
  for (; length > 8; length -= 8, address += 8) hash = inline.always(mix(rotl(hash, 23), load<u64>(address)));
  return u32(inline.always(mix(hash, inline.always(leadingWord(address, length)))) >> (64 - bits));
}

function isEntry(entry: u32, address: usize, length: u32, width: u32, plain: usize, starts: usize): bool {
  if (width == 4) return load<u32>(plain + entry * 4) == load<u32>(address);
  if (width == 8) return load<u64>(plain + entry * 8) == load<u64>(address);
  if (width != 0) return inline.always(compareBytes(plain + entry * width, width, address, width)) == 0;
  const stored = plain + load<u32>(starts + entry * 4);
  return load<u32>(stored) == length && inline.always(compareBytes(stored + 4, length, address, length)) == 0;
}

function internAll(
  values: usize,
  count: u32,
  width: u32,
  plain: usize,
  starts: usize,
  entries: u32,
  table: usize,
  bits: u32,
  out: usize,
): u32 {
  const mask: u32 = (1 << bits) - 1;
  for (let i: u32 = 0; i < count; i++) {
    const address = inline.always(addressAt(values, i, width));
    const length = inline.always(lengthAt(values, i, width));
    let slot = inline.always(slotOf(address, length, bits));
    let found = load<u32>(table + slot * 4);
    while (found != 0 && !inline.always(isEntry(found - 1, address, length, width, plain, starts))) {
      slot = (slot + 1) & mask;
      found = load<u32>(table + slot * 4);
    }
    if (found == 0) {
      let end = load<u32>(starts + entries * 4);
      if (width == 0) {
        store<u32>(plain + end, length);
        end += 4;
      }
      copyLiterals(plain + end, address, length);
      found = ++entries;
      store<u32>(starts + entries * 4, end + length);
      store<u32>(table + slot * 4, found);
    }
    store<u32>(out + i * 4, found - 1);
  }
  return entries;
}

/**
 * Writes each value's index to `out`, adding those that are new, and returns the number of entries.
 * Values are equal if their bits are. Each block has room for all of them to be new.
 */
export function intern(
  values: usize,
  count: u32,
  width: u32,
  plain: usize,
  starts: usize,
  entries: u32,
  table: usize,
  bits: u32,
  out: usize,
): u32 {
  // A constant width gives each common case a loop of its own.
  if (width == 0) return inline.always(internAll(values, count, 0, plain, starts, entries, table, bits, out));
  if (width == 4) return inline.always(internAll(values, count, 4, plain, starts, entries, table, bits, out));
  if (width == 8) return inline.always(internAll(values, count, 8, plain, starts, entries, table, bits, out));
  return internAll(values, count, width, plain, starts, entries, table, bits, out);
}

/** Fills a new table from the entries. */
export function rehash(width: u32, plain: usize, starts: usize, entries: u32, table: usize, bits: u32): void {
  memory.fill(table, 0, 4 << bits);
  for (let entry: u32 = 0; entry < entries; entry++) {
    const start = load<u32>(starts + entry * 4) + (width == 0 ? 4 : 0);
    let slot = slotOf(plain + start, load<u32>(starts + entry * 4, 4) - start, bits);
    while (load<u32>(table + slot * 4) != 0) slot = (slot + 1) & ((1 << bits) - 1);
    store<u32>(table + slot * 4, entry + 1);
  }
}

/** Writes the entries at `indices` in the PLAIN encoding, and returns their size. An `out` of 0 only measures. */
export function writeEntries(indices: usize, count: u32, plain: usize, starts: usize, out: usize): u32 {
  let size: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const start = starts + load<u32>(indices + i * 4) * 4;
    const length = load<u32>(start, 4) - load<u32>(start);
    if (out != 0) inline.always(copyLiterals(out + size, plain + load<u32>(start), length));
    size += length;
  }
  return size;
}
