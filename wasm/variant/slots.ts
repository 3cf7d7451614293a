// Kernels work on a column at a time. A column in the making is an array of slots: an address for each row, or 0.

import { bitAt } from '../bits/bytes';

export function slotAt(slots: usize, index: u32): usize {
  return load<u32>(slots + (index << 2));
}

export function setSlot(slots: usize, index: u32, value: usize): void {
  store<u32>(slots + (index << 2), value);
}

/** Copies the slots, with 0 for each whose bit in `validity`, counted from `firstBit`, is not set. */
export function maskSlots(slots: usize, count: u32, validity: usize, firstBit: u32, out: usize): void {
  for (let i: u32 = 0; i < count; i++) setSlot(out, i, slotAt(slots, i) & -bitAt(validity, firstBit + i));
}

/** Gives each item its list's slot. No offset may pass the length of `out`. */
export function spreadSlots(slots: usize, count: u32, offsets: usize, out: usize): void {
  for (let i: u32 = 0; i < count; i++) {
    const end = <u32>slotAt(offsets, i + 1);
    for (let item = <u32>slotAt(offsets, i); item < end; item++) setSlot(out, item, slotAt(slots, i));
  }
}

/** Writes a bitmap of the slots that are not 0, and returns how many they are. */
export function packSlots(slots: usize, count: u32, out: usize): u32 {
  let filled: u32 = 0;
  for (let first: u32 = 0; first < count; first += 8) {
    let byte: u32 = 0;
    for (let i = first; i < min(first + 8, count); i++) byte |= u32(slotAt(slots, i) != 0) << (i & 7);
    store<u8>(out + (first >> 3), byte);
    filled += popcnt(byte);
  }
  return filled;
}
