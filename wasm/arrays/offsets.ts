import { OUT_OF_RANGE } from '../status';

const MAX_OFFSET: u64 = 0x7fffffff;

/** Continues the offsets from the one at `offsets`. Returns the sum of the u32 lengths, or OUT_OF_RANGE past 2 GiB. */
export function appendOffsets(lengths: usize, count: u32, offsets: usize): i32 {
  const start = u64(load<u32>(offsets));
  let end = start;
  for (let i: u32 = 0; i < count; i++) {
    end += load<u32>(lengths + i * 4);
    store<u32>(offsets + i * 4, u32(end), 4);
  }
  return end > MAX_OFFSET ? OUT_OF_RANGE : i32(end - start);
}

/** Moves `count` + 1 offsets down to `out`, less the first, so that they start at 0. */
export function rebaseOffsets(offsets: usize, count: u32, out: usize): void {
  const base = load<u32>(offsets);
  for (let i: u32 = 0; i <= count; i++) store<u32>(out + i * 4, load<u32>(offsets + i * 4) - base);
}

/** The greatest length among `count` + 1 offsets. */
export function longestLength(offsets: usize, count: u32): u32 {
  let longest: u32 = 0;
  for (let i: u32 = 0; i < count; i++)
    longest = max(longest, load<u32>(offsets + i * 4, 4) - load<u32>(offsets + i * 4));
  return longest;
}

/** Writes 0, 1, 2 and so on as u32. */
export function countUp(count: u32, out: usize): void {
  for (let i: u32 = 0; i < count; i++) store<u32>(out + i * 4, i);
}
