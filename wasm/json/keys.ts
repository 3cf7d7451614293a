// One stable sort of all keys of a value gives both its sorted dictionary and the order of every object's fields.
// An entry of the list is a u64: a key's first four bytes, to compare quickly, above the address of its node.

import { compareBytes, widthOf } from '../bits/bytes';
import { copyLiterals } from '../codecs/copy';
import { KEY, KEY_ID, KEY_LENGTH, LAST_RANKED, PARENT, RANK, REPLACED, storeUnsigned } from './tree';

const VERSION: u32 = 1;
const IS_SORTED: u32 = 16;

/** The list grows downward from its end, so the last key in the text comes first. */
export let keyList: usize = 0;
export let keyListEnd: usize = 0;
let distinctKeys: u32 = 0;
let distinctBytes: u32 = 0;

export function openKeys(end: usize): void {
  keyList = end;
  keyListEnd = end;
}

export function addKey(node: usize, key: usize, length: u32): void {
  store<u32>(node, key, KEY);
  store<u32>(node, length, KEY_LENGTH);
  const prefix = load<u32>(key) & <u32>(((<u64>1) << (8 * min(length, 4))) - 1);
  keyList -= 8;
  store<u64>(keyList, ((<u64>bswap(prefix)) << 32) | node);
}

function compareKeys(a: usize, b: usize): i32 {
  return compareBytes(load<usize>(a, KEY), load<u32>(a, KEY_LENGTH), load<usize>(b, KEY), load<u32>(b, KEY_LENGTH));
}

function isBefore(a: u64, b: u64): bool {
  return (a ^ b) >> 32 != 0 ? a < b : compareKeys(<usize>a, <usize>b) < 0;
}

/** A merge sort, with room for half of the entries at `spare`. */
function sort(start: usize, end: usize, spare: usize): void {
  if (end - start <= 12 * 8) {
    for (let next = start + 8; next < end; next += 8) {
      const entry = load<u64>(next);
      let to = next;
      for (; to > start && inline.always(isBefore(entry, load<u64>(to - 8))); to -= 8)
        store<u64>(to, load<u64>(to - 8));
      store<u64>(to, entry);
    }
    return;
  }
  const half = ((end - start) >> 4) << 3;
  sort(start, start + half, spare);
  sort(start + half, end, spare);
  memory.copy(spare, start, half);
  for (let left = spare, right = start + half, to = start; left < spare + half; to += 8) {
    const takesRight = right < end && inline.always(isBefore(load<u64>(right), load<u64>(left)));
    store<u64>(to, load<u64>(takesRight ? right : left));
    if (takesRight) right += 8;
    else left += 8;
  }
}

/** Of equal keys, the sort leaves the last in the text first. */
function rankField(node: usize): void {
  const object = load<usize>(node, PARENT);
  const last = load<usize>(object, LAST_RANKED);
  const repeats = last != 0 && load<u32>(last, KEY_ID) == load<u32>(node, KEY_ID);
  store<i32>(node, repeats ? REPLACED : last == 0 ? 0 : load<i32>(last, RANK) + 1, RANK);
  if (!repeats) store<usize>(object, node, LAST_RANKED);
}

/** Numbers the keys and ranks each object's fields. Returns the size of the metadata. */
export function orderKeys(spare: usize): u32 {
  sort(keyList, keyListEnd, spare);
  distinctKeys = 0;
  distinctBytes = 0;
  for (let entry = keyList; entry < keyListEnd; entry += 8) {
    const node = load<usize>(entry);
    if (entry == keyList || inline.always(isBefore(load<u64>(entry - 8), load<u64>(entry)))) {
      distinctKeys++;
      distinctBytes += load<u32>(node, KEY_LENGTH);
    }
    store<u32>(node, distinctKeys - 1, KEY_ID);
    inline.always(rankField(node));
  }
  return 1 + offsetWidth() * (distinctKeys + 2) + distinctBytes;
}

function offsetWidth(): u32 {
  return widthOf(max(distinctKeys, distinctBytes));
}

export function writeMetadata(out: usize): void {
  const width = offsetWidth();
  store<u8>(out, VERSION | IS_SORTED | ((width - 1) << 6));
  storeUnsigned(out + 1, distinctKeys, width);
  const offsets = out + 1 + width;
  const strings = offsets + width * (distinctKeys + 1);
  let written: u32 = 0;
  let id: u32 = 0;
  for (let entry = keyList; entry < keyListEnd; entry += 8) {
    const node = load<usize>(entry);
    if (load<u32>(node, KEY_ID) != id) continue;
    inline.always(storeUnsigned(offsets + width * id++, written, width));
    copyLiterals(strings + written, load<usize>(node, KEY), load<u32>(node, KEY_LENGTH));
    written += load<u32>(node, KEY_LENGTH);
  }
  storeUnsigned(offsets + width * id, written, width);
}
