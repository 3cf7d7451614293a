// From slots of checked values to the buffers of an Arrow array.

import { copyLoosely } from '../bits/copy';
import { BASIC_SHORT_STRING, codeAt, DECIMAL16, isDecimal, isInteger, payloadBytes, sizeAt, TRUE } from './cursor';
import { setSlot, slotAt } from './slots';

/** The low 64 bits of an integer, or of a decimal's digits, with the sign extended. */
export function lowWord(value: usize): i64 {
  const code = codeAt(value);
  const scaleBytes = u32(isDecimal(code));
  const unused = <i64>(64 - 8 * min<u32>(payloadBytes(code) - scaleBytes, 8));
  return (load<i64>(value + scaleBytes, 1) << unused) >> unused;
}

export function highWord(value: usize): i64 {
  return codeAt(value) == DECIMAL16 ? load<i64>(value, 10) : lowWord(value) >> 63;
}

/** Writes `width` bytes for each slot, and zeros for an empty one. */
export function gatherFixed(values: usize, count: u32, width: u32, out: usize): void {
  for (let i: u32 = 0; i < count; i++, out += width) {
    const value = slotAt(values, i);
    if (!value) v128.store(out, i32x4.splat(0));
    else if (isInteger(codeAt(value))) store<i64>(out, lowWord(value));
    else if (isDecimal(codeAt(value))) v128.store(out, i64x2(lowWord(value), highWord(value)));
    else v128.store(out, v128.load(value, 1));
  }
}

/** Empties each slot that is not `true`. */
export function keepTrue(values: usize, count: u32): void {
  for (let i: u32 = 0; i < count; i++)
    if (slotAt(values, i) && codeAt(slotAt(values, i)) != TRUE) setSlot(values, i, 0);
}

/** Copies whole values, or the contents of strings and binaries, into `totalSize` bytes. Returns how many it used. */
export function gatherBytes(values: usize, count: u32, contentOnly: bool, offsets: usize, out: usize): u32 {
  let size: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    setSlot(offsets, i, size);
    const value = slotAt(values, i);
    if (!value) continue;
    const head: u32 = !contentOnly ? 0 : (load<u8>(value) & 3) == BASIC_SHORT_STRING ? 1 : 5;
    const length = sizeAt(value) - head;
    copyLoosely(out + size, value + head, length);
    size += length;
  }
  setSlot(offsets, count, size);
  return size;
}
