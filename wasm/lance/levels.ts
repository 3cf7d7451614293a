// Repetition and definition levels are u16. Definition 0 is a value; higher levels belong to layers further out.

/** The entry at which row `row` starts, counted from the first that does; `count` if there is none. */
export function findRow(rep: usize, count: u32, maxRep: u32, row: u32): u32 {
  for (let i: u32 = 0; i < count; i++) if (load<u16>(rep + i * 2) >= maxRep && row-- == 0) return i;
  return count;
}

export function countAtMost(def: usize, count: u32, most: u32): u32 {
  let total: u32 = 0;
  for (let i: u32 = 0; i < count; i++) total += u32(load<u16>(def + i * 2) <= most);
  return total;
}

/** For a layer with no list in or around it: writes a byte for each entry, not zero if its level is at most `most`. */
export function markAtMost(def: usize, count: u32, most: u32, valid: usize): void {
  const limit = i16x8.splat(i16(most));
  for (let i: u32 = 0; i < count; i += 16) {
    const low = i16x8.le_u(v128.load(def + i * 2), limit);
    const high = i16x8.le_u(v128.load(def + i * 2, 16), limit);
    v128.store(valid + i, i8x16.narrow_i16x8_s(low, high));
  }
}

/**
 * Finds the slots of one layer: the entries that repeat at `depth` or above and are defined at `reach` or below.
 * Writes a byte for each, 1 if its level is at most `inner` or is `empty`, and the offsets that it would have as a list.
 * Both outputs need room for `count` + 1. Returns the number of slots.
 */
export function findSlots(
  rep: usize,
  def: usize,
  count: u32,
  depth: u32,
  reach: u32,
  inner: u32,
  empty: u32,
  valid: usize,
  offsets: usize,
): u32 {
  let slots: u32 = 0;
  let items: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const repeats = u32(load<u16>(rep + i * 2));
    const level = u32(load<u16>(def + i * 2));
    store<u8>(valid + slots, u32(level <= inner) | u32(level == empty));
    store<u32>(offsets + slots * 4, items);
    slots += u32(repeats >= depth) & u32(level <= reach);
    items += u32(repeats + 1 >= depth) & u32(level <= inner);
  }
  store<u32>(offsets + slots * 4, items);
  return slots;
}
