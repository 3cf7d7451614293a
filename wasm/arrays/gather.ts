// Dictionary look-ups, by u32 indices.

import { copyLoosely } from '../bits/copy';
import { BAD_INDEX, OK } from '../status';

/** Returns BAD_INDEX if an index is `entries` or more. */
export function checkIndices(indices: usize, count: u32, entries: u32): i32 {
  const end = indices + count * 4;
  let highest = i32x4.splat(0);
  for (; indices + 32 <= end; indices += 32) {
    highest = i32x4.max_u(highest, i32x4.max_u(v128.load(indices), v128.load(indices, 16)));
  }
  for (; indices < end; indices += 4) highest = i32x4.max_u(highest, v128.load32_splat(indices));
  return count > 0 && v128.any_true(i32x4.ge_u(highest, i32x4.splat(entries))) ? BAD_INDEX : OK;
}

function gatherAs<T>(indices: usize, count: u32, dictionary: usize, out: usize): void {
  const size = sizeof<T>();
  const end = indices + count * 4;
  for (; indices + 16 <= end; indices += 16, out += 4 * size) {
    store<T>(out, load<T>(dictionary + load<u32>(indices) * size));
    store<T>(out, load<T>(dictionary + load<u32>(indices, 4) * size), sizeof<T>());
    store<T>(out, load<T>(dictionary + load<u32>(indices, 8) * size), 2 * sizeof<T>());
    store<T>(out, load<T>(dictionary + load<u32>(indices, 12) * size), 3 * sizeof<T>());
  }
  for (; indices < end; indices += 4, out += size) store<T>(out, load<T>(dictionary + load<u32>(indices) * size));
}

/** Expands indices that `checkIndices` has passed into values of `width` bytes. */
export function gatherValues(indices: usize, count: u32, dictionary: usize, width: u32, out: usize): void {
  if (width == 8) gatherAs<u64>(indices, count, dictionary, out);
  else if (width == 4) gatherAs<u32>(indices, count, dictionary, out);
  else {
    for (let i: u32 = 0; i < count; i++) {
      inline.always(copyLoosely(out + i * width, dictionary + load<u32>(indices + i * 4) * width, width));
    }
  }
}

/**
 * Appends the strings of indices that `checkIndices` has passed. `offsets` points at the offset where `out` ends now.
 * Stops before `out` would pass `capacity` bytes, and returns how many it appended.
 */
export function gatherStrings(
  indices: usize,
  count: u32,
  entryOffsets: usize,
  entryBytes: usize,
  offsets: usize,
  out: usize,
  capacity: u32,
): u32 {
  let size = load<u32>(offsets);
  const end = indices + count * 4;
  const toOffsets = offsets - indices;
  for (let at = indices; at < end; at += 4) {
    const entry = entryOffsets + load<u32>(at) * 4;
    const start = load<u32>(entry);
    const length = load<u32>(entry, 4) - start;
    if (size + length > capacity) return (at - indices) >> 2;
    v128.store(out + size, v128.load(entryBytes + start));
    // A loop of its own, since a call here would keep this loop's values out of registers.
    for (let done: u32 = 16; done < length; done += 16)
      v128.store(out + size + done, v128.load(entryBytes + start + done));
    size += length;
    store<u32>(at + toOffsets, size, 4);
  }
  return count;
}
