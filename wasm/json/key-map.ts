// Finds what a key stands for within its parent. A map is a u32 mask of 2^n - 1 and, 16 bytes in, 2^n slots that start
// as zeros and are never all used. A slot is four u32: the parent, where the key lies, its length, and the value.

import { leadingWord } from '../bits/bytes';

const SLOT_BYTES: usize = 16;
export const SLOT_VALUE: usize = 12;

function isSame(a: usize, b: usize, length: usize): bool {
  for (let done: usize = 0; done < length; done += 8)
    if (leadingWord(a + done, length - done) != leadingWord(b + done, length - done)) return false;
  return true;
}

/** The slot that has the key, or the empty one that it belongs in. */
export function findSlot(map: usize, parent: usize, key: usize, length: usize): usize {
  let hash = <u64>parent * 0x9e3779b97f4a7c15;
  for (let done: usize = 0; done < length; done += 8)
    hash = (rotl<u64>(hash, 29) ^ leadingWord(key + done, length - done)) * 0x9e3779b97f4a7c15;
  let index = <usize>(hash >> 44);
  let slot: usize = 0;
  do {
    slot = map + SLOT_BYTES * (1 + (index++ & load<usize>(map)));
    if (load<usize>(slot) == 0) break;
  } while (load<usize>(slot) != parent || load<usize>(slot, 8) != length || !isSame(load<usize>(slot, 4), key, length));
  return slot;
}

/** The key's bytes must stay where they are. */
export function addEntry(map: usize, parent: usize, key: usize, length: usize, value: usize): void {
  v128.store(findSlot(map, parent, key, length), i32x4(parent, key, length, value));
}
