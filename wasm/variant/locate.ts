// The kernels that check a Variant's bytes. All the others trust what has passed these.

import {
  BASIC_OBJECT,
  BASIC_PRIMITIVE,
  BASIC_SHORT_STRING,
  countWidth,
  hasLength,
  idWidth,
  isDecimal,
  lengthAt,
  offsetWidth,
  payloadBytes,
  UUID,
  uintAt,
} from './cursor';
import { keyCount, keyWidth } from './keys';
import { setSlot, slotAt } from './slots';

const MAX_DEPTH: u32 = 1024;
const MAX_SCALE: u8 = 38;

function areKeysSound(keys: usize, size: u32): bool {
  const width = keyWidth(keys);
  if (size < 1 + width || (load<u8>(keys) & 15) != 1) return false;
  const count = keyCount(keys);
  if (count == 0) return true;
  const head = 1 + (<u64>count + 2) * width;
  if (head > size) return false;
  let last: u32 = 0;
  for (let at = keys + 1 + width; at < keys + <usize>head; at += width) {
    const offset = uintAt(at, width);
    if (offset < last) return false;
    last = offset;
  }
  return head + last <= size;
}

/**
 * Turns each of `rows`, a row of a binary array or -1, into the address of that metadata or 0.
 * Returns the first slot whose metadata is not sound, or -1.
 */
export function locateKeys(rows: usize, count: u32, offsets: usize, bytes: usize): i32 {
  let checked = -1;
  for (let i: u32 = 0; i < count; i++) {
    const row = <i32>slotAt(rows, i);
    const keys: usize = row < 0 ? 0 : bytes + slotAt(offsets, row);
    if (row >= 0 && row != checked) {
      if (!areKeysSound(keys, <u32>(bytes + slotAt(offsets, row + 1) - keys))) return i;
      checked = row;
    }
    setSlot(rows, i, keys);
  }
  return -1;
}

/** The size of the value, or 0 unless it is sound at every depth and within `room` bytes. */
function soundSize(at: usize, room: u32, keys: u32, depth: u32): u32 {
  if (room == 0) return 0;
  const header: u32 = load<u8>(at);
  const code = header >> 2;
  if ((header & 3) == BASIC_SHORT_STRING) return code < room ? code + 1 : 0;
  if ((header & 3) != BASIC_PRIMITIVE) return depth < MAX_DEPTH ? soundContainerSize(at, room, keys, depth) : 0;
  if (code > UUID || (isDecimal(code) && load<u8>(at, 1) > MAX_SCALE)) return 0;
  const size = <u64>(hasLength(code) ? load<u32>(at, 1) : 0) + 1 + payloadBytes(code);
  return size <= room ? <u32>size : 0;
}

function soundContainerSize(at: usize, room: u32, keys: u32, depth: u32): u32 {
  const header: u32 = load<u8>(at);
  const length = lengthAt(at);
  const idBytes = idWidth(header);
  const width = offsetWidth(header);
  const head = <u64>length * (idBytes + width) + 1 + countWidth(header) + width;
  if (head > room) return 0;
  const ids = at + 1 + countWidth(header);
  const offsets = ids + length * idBytes;
  const bodySize = uintAt(offsets + length * width, width);
  if (head + bodySize > room) return 0;
  // Values that share bytes could make a few bytes stand for billions of nodes.
  let unspent = bodySize;
  for (let i: u32 = 0; i < length; i++) {
    if ((header & 3) == BASIC_OBJECT && uintAt(ids + i * idBytes, idBytes) >= keys) return 0;
    const offset = uintAt(offsets + i * width, width);
    if (offset >= bodySize) return 0;
    const size = inline.always(soundSize(at + <usize>head + offset, bodySize - offset, keys, depth + 1));
    if (size == 0 || size > unspent) return 0;
    unspent -= size;
  }
  return <u32>head + bodySize;
}

/** Writes the address of each value of a binary array whose slot has `keys`. Returns the first unsound slot, or -1. */
export function locateValues(keys: usize, count: u32, offsets: usize, bytes: usize, out: usize): i32 {
  for (let i: u32 = 0; i < count; i++) {
    const own = slotAt(keys, i);
    const at: usize = own ? bytes + slotAt(offsets, i) : 0;
    if (own && soundSize(at, <u32>(bytes + slotAt(offsets, i + 1) - at), keyCount(own), 0) == 0) return i;
    setSlot(out, i, at);
  }
  return -1;
}
