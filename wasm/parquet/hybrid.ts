// Parquet's RLE: a mix of repeated and bit-packed runs.

import { fillLoosely } from '../bits/copy';
import { unpack8, unpack32 } from '../bits/unpack';
import { ENDS_EARLY, MALFORMED, OK } from '../status';

@unmanaged
class Hybrid {
  nextRun: usize = 0;
  end: usize = 0;
  width: u32 = 0;
  /** Values left in the current run. */
  left: u32 = 0;
  repeated: u32 = 0;
  /** Where the current run's values are, or 0 if it repeats one. */
  packed: usize = 0;
  packedIndex: u32 = 0;
}

const MAX_RUN: u64 = 0x7fffffff;

/** Sets up the 32 bytes at `state`. Returns MALFORMED for a width above 32. */
export function hybridStart(state: usize, source: usize, length: usize, width: u32): i32 {
  const runs = changetype<Hybrid>(state);
  runs.nextRun = source;
  runs.end = source + length;
  runs.width = width;
  runs.left = 0;
  return width > 32 ? MALFORMED : OK;
}

/** Sets up `state` to read bare bits, which is how PLAIN stores booleans. */
export function hybridStartBits(state: usize, source: usize, length: usize): void {
  hybridStart(state, source + length, 0, 1);
  const runs = changetype<Hybrid>(state);
  runs.left = u32(min<u64>(u64(length) * 8, MAX_RUN));
  runs.packed = source;
  runs.packedIndex = 0;
}

function startRun(runs: Hybrid): i32 {
  const width = runs.width;
  const end = runs.end;
  let at = runs.nextRun;
  let header: u64 = 0;
  for (let shift: u64 = 0; ; shift += 7) {
    if (at >= end) return ENDS_EARLY;
    if (shift > 28) return MALFORMED;
    const byte = load<u8>(at++);
    header |= u64(byte & 127) << shift;
    if (byte < 128) break;
  }

  let count = header >> 1;
  if ((header & 1) == 0) {
    const size = (width + 7) >> 3;
    if (size > end - at) return ENDS_EARLY;
    runs.repeated = u32(load<u64>(at) & ((u64(1) << (size * 8)) - 1));
    runs.packed = 0;
    runs.nextRun = at + size;
  } else {
    // Some writers end the last run at its last value, not at a whole group of eight.
    const isWhole = count * width <= u64(end - at);
    runs.nextRun = isWhole ? at + usize(count * width) : end;
    count = isWhole ? count * 8 : (u64(end - at) * 8) / width;
    runs.packed = at;
    runs.packedIndex = 0;
  }
  runs.left = u32(min<u64>(count, MAX_RUN));
  return OK;
}

/** With `out` at 0, the values are skipped. */
function read<T>(runs: Hybrid, count: u32, out: usize): i32 {
  while (count > 0) {
    if (runs.left == 0) {
      const status = startRun(runs);
      if (status < 0) return status;
    }
    const taken = min<u32>(count, runs.left);
    if (out != 0) {
      const size = taken * sizeof<T>();
      const repeated = v128.splat<T>(runs.repeated as T);
      if (runs.packed == 0) inline.always(fillLoosely(out, repeated, size));
      else if (sizeof<T>() == 1) unpack8(runs.packed, runs.packedIndex, taken, runs.width, out);
      else unpack32(runs.packed, runs.packedIndex, taken, runs.width, out);
      out += size;
    }
    runs.packedIndex += taken;
    runs.left -= taken;
    count -= taken;
  }
  return OK;
}

/** Writes the next `count` values as bytes; the width must be 8 or less. */
export function hybridRead8(state: usize, count: u32, out: usize): i32 {
  return read<u8>(changetype<Hybrid>(state), count, out);
}

export function hybridRead32(state: usize, count: u32, out: usize): i32 {
  return read<u32>(changetype<Hybrid>(state), count, out);
}

export function hybridSkip(state: usize, count: u32): i32 {
  return read<u32>(changetype<Hybrid>(state), count, 0);
}
