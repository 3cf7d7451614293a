// DELTA_BINARY_PACKED. Sums wrap at 64 bits, which leaves the low 32 right for INT32 too.

import { unpack32, unpackOne } from '../bits/unpack';
import { ENDS_EARLY, MALFORMED, OK } from '../status';

@unmanaged
class Delta {
  last: u64 = 0;
  minDelta: u64 = 0;
  /** The next miniblock or block header. */
  next: usize = 0;
  end: usize = 0;
  miniblocksPerBlock: u32 = 0;
  valuesPerMiniblock: u32 = 0;
  /** The widths of the block's miniblocks that are still to come. */
  widths: usize = 0;
  miniblocksLeft: u32 = 0;
  packed: usize = 0;
  packedIndex: u32 = 0;
  width: u32 = 0;
  valuesLeft: u32 = 0;
  /** The header holds the first value, which has no delta. */
  isAtFirst: bool = false;
  status: i32 = 0;
}

const STEP: u32 = 256;
const DELTAS = memory.data((STEP + 8) * 4, 16);
const LOOKAHEAD = memory.data(offsetof<Delta>(), 8);

function readVarint(delta: Delta): u64 {
  let value: u64 = 0;
  for (let shift: u64 = 0; shift < 64; shift += 7) {
    if (delta.next >= delta.end) break;
    const byte = load<u8>(delta.next++);
    value |= u64(byte & 127) << shift;
    if (byte < 128) return value;
  }
  delta.status = delta.next >= delta.end ? ENDS_EARLY : MALFORMED;
  return 0;
}

function readZigzag(delta: Delta): u64 {
  const value = readVarint(delta);
  return (value >> 1) ^ (0 - (value & 1));
}

/** Reads the header into the 80 bytes at `state`. */
export function deltaStart(state: usize, source: usize, length: usize): i32 {
  const delta = changetype<Delta>(state);
  delta.next = source;
  delta.end = source + length;
  delta.status = OK;
  const blockSize = readVarint(delta);
  const miniblocks = readVarint(delta);
  const values = readVarint(delta);
  delta.last = readZigzag(delta);
  if (delta.status < 0) return delta.status;
  if (blockSize == 0 || miniblocks == 0 || (blockSize | miniblocks | values) >> 31 != 0) return MALFORMED;
  if (blockSize % (miniblocks * 8) != 0) return MALFORMED;
  delta.miniblocksPerBlock = u32(miniblocks);
  delta.valuesPerMiniblock = u32(blockSize / miniblocks);
  delta.valuesLeft = u32(values);
  delta.miniblocksLeft = 0;
  delta.packedIndex = delta.valuesPerMiniblock;
  delta.isAtFirst = true;
  return OK;
}

function startMiniblock(delta: Delta): i32 {
  if (delta.miniblocksLeft == 0) {
    delta.minDelta = readZigzag(delta);
    if (delta.status < 0) return delta.status;
    if (delta.miniblocksPerBlock > delta.end - delta.next) return ENDS_EARLY;
    delta.widths = delta.next;
    delta.miniblocksLeft = delta.miniblocksPerBlock;
    delta.next += delta.miniblocksPerBlock;
  }
  delta.miniblocksLeft--;
  const width = u32(load<u8>(delta.widths++));
  if (width > 64) return MALFORMED;
  // The padding of the last miniblock may be missing.
  const available = u64(delta.end - delta.next);
  if (u64(min(delta.valuesLeft, delta.valuesPerMiniblock)) * width > available * 8) return ENDS_EARLY;
  delta.width = width;
  delta.packed = delta.next;
  delta.packedIndex = 0;
  delta.next += usize(min<u64>(u64(delta.valuesPerMiniblock >> 3) * width, available));
  return OK;
}

function addUp<T>(delta: Delta, count: u32, out: usize): void {
  const minDelta = delta.minDelta;
  let value = delta.last;
  if (delta.width <= 32) {
    unpack32(delta.packed, delta.packedIndex, count, delta.width, DELTAS);
    for (let i: u32 = 0; i < count; i++) {
      value += minDelta + load<u32>(DELTAS + i * 4);
      store<T>(out + i * sizeof<T>(), value as T);
    }
  } else {
    for (let i: u32 = 0; i < count; i++) {
      value += minDelta + unpackOne(delta.packed, delta.packedIndex + i, delta.width);
      store<T>(out + i * sizeof<T>(), value as T);
    }
  }
  delta.last = value;
}

/** Writes the next `count` values, each of `size` bytes: 4 or 8. */
export function deltaRead(state: usize, count: u32, size: u32, out: usize): i32 {
  const delta = changetype<Delta>(state);
  if (count > delta.valuesLeft) return ENDS_EARLY;
  while (count > 0) {
    let taken: u32 = 1;
    if (delta.isAtFirst) {
      store<u64>(out, delta.last);
      delta.isAtFirst = false;
    } else {
      const status = delta.packedIndex == delta.valuesPerMiniblock ? startMiniblock(delta) : OK;
      if (status < 0) return status;
      taken = min(min(count, STEP), delta.valuesPerMiniblock - delta.packedIndex);
      if (size == 4) addUp<u32>(delta, taken, out);
      else addUp<u64>(delta, taken, out);
      delta.packedIndex += taken;
    }
    delta.valuesLeft -= taken;
    count -= taken;
    out += taken * size;
  }
  return OK;
}

/** The address just past the values of a `state` that has only been started. Unused miniblocks have no body. */
export function deltaEnd(state: usize): i32 {
  memory.copy(LOOKAHEAD, state, offsetof<Delta>());
  const delta = changetype<Delta>(LOOKAHEAD);
  if (delta.valuesLeft > 0) delta.valuesLeft--;
  while (delta.valuesLeft > 0) {
    const status = startMiniblock(delta);
    if (status < 0) return status;
    delta.valuesLeft -= min(delta.valuesLeft, delta.valuesPerMiniblock);
  }
  return delta.next;
}
