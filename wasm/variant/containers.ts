// Makes objects and arrays by moving their values' bytes. Like `copyLoosely`, these may write past their end.

import { widthOf } from '../bits/bytes';
import { copyLoosely } from '../bits/copy';
import { BASIC_ARRAY, BASIC_OBJECT, itemAt, keyIdAt, sizeAt } from './cursor';
import { compareNames, nameOf } from './keys';
import { slotAt } from './slots';

/** An entry is a field of an object in the making: its key's id, its value's address and its value's size. */
export const ENTRY_BYTES: u32 = 16;

export function setEntry(entry: usize, id: u32, value: usize, size: u32): void {
  store<u32>(entry, id);
  store<u32>(entry, value, 4);
  store<u32>(entry, size, 8);
}

export function copyField(entry: usize, object: usize, index: u32): void {
  const value = itemAt(object, index);
  setEntry(entry, keyIdAt(object, index), value, sizeAt(value));
}

function compareEntries(keys: usize, a: usize, b: usize): i32 {
  return compareNames(nameOf(keys, load<u32>(a)), nameOf(keys, load<u32>(b)));
}

function swap(a: usize, b: usize): void {
  const held = v128.load(a);
  v128.store(a, v128.load(b));
  v128.store(b, held);
}

function siftDown(keys: usize, entries: usize, root: u32, count: u32): void {
  for (let child: u32 = 2 * root + 1; child < count; child = 2 * root + 1) {
    const left = entries + child * ENTRY_BYTES;
    if (child + 1 < count && compareEntries(keys, left, left + ENTRY_BYTES) < 0) child++;
    if (compareEntries(keys, entries + root * ENTRY_BYTES, entries + child * ENTRY_BYTES) >= 0) return;
    swap(entries + root * ENTRY_BYTES, entries + child * ENTRY_BYTES);
    root = child;
  }
}

/** Puts the entries in the order of their keys. Most are in order already; the rest get a heapsort. */
export function sortEntries(keys: usize, entries: usize, end: usize): void {
  let next = entries + ENTRY_BYTES;
  while (next < end && compareEntries(keys, next - ENTRY_BYTES, next) <= 0) next += ENTRY_BYTES;
  if (next >= end) return;
  const count = <u32>(end - entries) / ENTRY_BYTES;
  for (let root = count >> 1; root > 0; root--) siftDown(keys, entries, root - 1, count);
  for (let last = count - 1; last > 0; last--) {
    swap(entries, entries + last * ENTRY_BYTES);
    siftDown(keys, entries, 0, last);
  }
}

function writeHead(out: usize, header: u32, largeFlag: u32, count: u32): usize {
  store<u8>(out, count > 255 ? header | largeFlag : header);
  store<u32>(out, count, 1);
  return out + (count > 255 ? 5 : 2);
}

/** Returns where the object ends. */
export function writeObject(out: usize, entries: usize, end: usize): usize {
  let idBits: u32 = 0;
  let size: u32 = 0;
  for (let entry = entries; entry < end; entry += ENTRY_BYTES) {
    idBits |= load<u32>(entry);
    size += load<u32>(entry, 8);
  }
  const idBytes = widthOf(idBits);
  const width = widthOf(size);
  const header = BASIC_OBJECT | ((width - 1) << 2) | ((idBytes - 1) << 4);
  out = writeHead(out, header, 0x40, <u32>(end - entries) / ENTRY_BYTES);
  for (let entry = entries; entry < end; entry += ENTRY_BYTES) {
    store<u32>(out, load<u32>(entry));
    out += idBytes;
  }
  let offset: u32 = 0;
  for (let entry = entries; entry < end; entry += ENTRY_BYTES) {
    store<u32>(out, offset);
    out += width;
    offset += load<u32>(entry, 8);
  }
  store<u32>(out, size);
  out += width;
  for (let entry = entries; entry < end; entry += ENTRY_BYTES) {
    inline.always(copyLoosely(out, load<u32>(entry, 4), load<u32>(entry, 8)));
    out += load<u32>(entry, 8);
  }
  return out;
}

/** The items are rows `first` to `end` of a binary array. Returns where the array ends. */
export function writeArray(out: usize, offsets: usize, bytes: usize, first: u32, end: u32): usize {
  const start = slotAt(offsets, first);
  const size = <u32>(slotAt(offsets, end) - start);
  const width = widthOf(size);
  out = writeHead(out, BASIC_ARRAY | ((width - 1) << 2), 0x10, end - first);
  for (let item = first; item <= end; item++) {
    store<u32>(out, slotAt(offsets, item) - start);
    out += width;
  }
  copyLoosely(out, bytes + start, size);
  return out + size;
}
