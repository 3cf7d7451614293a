// Values that are stored row by row: full-zip pages, and the fields of a variable packed struct.
// A value is `size` bytes wide if `lengthSize` is 0, and otherwise follows its length.

import { copyLoosely } from '../bits/copy';
import { ENDS_EARLY, OK, OUTPUT_FULL } from '../status';
import { loadWord } from './words';

/**
 * Parts `length` bytes into levels, the offsets of the values and their bytes, which are at most as many.
 * Entries defined above `reach` have no value. Returns the number of entries, of which there is room for `capacity`.
 */
export function unzip(
  source: usize,
  length: u32,
  repBits: u32,
  defBits: u32,
  reach: u32,
  size: u32,
  lengthSize: u32,
  capacity: u32,
  rep: usize,
  def: usize,
  offsets: usize,
  out: usize,
): i32 {
  const end = source + length;
  const controlSize = (repBits + defBits + 7) >> 3;
  let entries: u32 = 0;
  let written: u32 = 0;
  store<u32>(offsets, 0);
  for (; source < end; entries++) {
    if (entries == capacity) return OUTPUT_FULL;
    const control = controlSize > 0 ? u32(inline.always(loadWord(source, controlSize))) : 0;
    const level = control & ((1 << defBits) - 1);
    store<u16>(rep + entries * 2, control >> defBits);
    store<u16>(def + entries * 2, level);
    source += controlSize;
    if (level > reach) continue;
    let bytes = u64(size);
    if (lengthSize > 0 && level == 0) {
      bytes = inline.always(loadWord(source, lengthSize));
      source += lengthSize;
    }
    if (source > end || bytes > u64(end - source)) return ENDS_EARLY;
    inline.always(copyLoosely(out + written, source, usize(bytes)));
    source += usize(bytes);
    written += u32(bytes);
    offsets += 4;
    store<u32>(offsets, written);
  }
  return source > end ? ENDS_EARLY : i32(entries);
}

/**
 * Takes the next field from each of `count` rows, and moves the row's cursor past it.
 * A row with no bytes at all is a null, and gives zeros or an empty value.
 */
export function takeField(
  rows: usize,
  rowOffsets: usize,
  cursors: usize,
  count: u32,
  size: u32,
  lengthSize: u32,
  offsets: usize,
  out: usize,
): i32 {
  let written: u32 = 0;
  store<u32>(offsets, 0);
  for (let i: u32 = 0; i < count; i++) {
    const end = load<u32>(rowOffsets + i * 4, 4);
    let at = load<u32>(cursors + i * 4);
    let bytes = u64(size);
    if (end == load<u32>(rowOffsets + i * 4)) {
      memory.fill(out + written, 0, size);
    } else {
      if (lengthSize > 0) bytes = inline.always(loadWord(rows + at, lengthSize));
      at += lengthSize;
      if (at > end || bytes > u64(end - at)) return ENDS_EARLY;
      inline.always(copyLoosely(out + written, rows + at, usize(bytes)));
      store<u32>(cursors + i * 4, at + u32(bytes));
    }
    written += u32(bytes);
    store<u32>(offsets + i * 4, written, 4);
  }
  return OK;
}
