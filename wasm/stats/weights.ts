// Each value has an f64 weight: how many rows hold it. That is 0 for a null, and more than 1 for a dictionary's entry.

import { bitAt } from '../bits/bytes';

const ONE: f64 = 1;

export function weighAll(count: u32, weights: usize): void {
  for (let i: u32 = 0; i < count; i += 2) v128.store(weights + i * 8, f64x2.splat(ONE));
}

/** Sets to 0 the weights whose bit, counted from `first`, is clear. */
export function dropNulls(validity: usize, first: u32, count: u32, weights: usize): void {
  for (let i: u32 = 0; i < count; i++) {
    store<i64>(weights + i * 8, load<i64>(weights + i * 8) & -i64(inline.always(bitAt(validity, first + i))));
  }
}

/** The sum of the weights whose bit, counted from `first`, is set. */
export function weighBits(bits: usize, first: u32, count: u32, weights: usize): f64 {
  let sum: f64 = 0;
  for (let i: u32 = 0; i < count; i++) {
    sum += reinterpret<f64>(load<i64>(weights + i * 8) & -i64(inline.always(bitAt(bits, first + i))));
  }
  return sum;
}

/**
 * Adds 1 to the u32 at `counts` for each u32 index. `validity` may be 0. An index of `entries` or more is counted
 * at position `entries`, and a null at the one after, so there must be room for both.
 */
export function countIndices(
  indices: usize,
  validity: usize,
  first: u32,
  count: u32,
  entries: u32,
  counts: usize,
): void {
  if (validity == 0) {
    for (const end = indices + count * 4; indices < end; indices += 4) {
      const at = counts + min(load<u32>(indices), entries) * 4;
      store<u32>(at, load<u32>(at) + 1);
    }
    return;
  }
  for (let i: u32 = 0; i < count; i++) {
    const index = min(load<u32>(indices + i * 4), entries);
    const at = counts + select<u32>(index, entries + 1, inline.always(bitAt(validity, first + i))) * 4;
    store<u32>(at, load<u32>(at) + 1);
  }
}

export function weighCounts(counts: usize, count: u32, weights: usize): void {
  for (let i: u32 = 0; i < count; i++) store<f64>(weights + i * 8, f64(load<u32>(counts + i * 4)));
}
