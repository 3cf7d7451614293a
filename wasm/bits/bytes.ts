// Each of these may load past the end of its bytes, into the slack of their block.

/** The first eight bytes, or all of fewer with zeros after them. */
export function leadingWord(address: usize, length: usize): u64 {
  const word = load<u64>(address);
  return length >= 8 ? word : word & ((u64(1) << (length * 8)) - 1);
}

/** -1, 0 or 1 for two runs of unsigned bytes. */
export function compareBytes(a: usize, aLength: usize, b: usize, bLength: usize): i32 {
  const shared = min(aLength, bLength);
  for (let at: usize = 0; at < shared; at += 16) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(a + at), v128.load(b + at)));
    const first = at + ctz(differing);
    if (differing != 0 && first < shared) return load<u8>(a + first) < load<u8>(b + first) ? -1 : 1;
  }
  return i32(aLength > bLength) - i32(aLength < bLength);
}

export function bitAt(bits: usize, index: u32): u32 {
  return (u32(load<u8>(bits + (index >> 3))) >> (index & 7)) & 1;
}

/** How many bytes an unsigned integer needs. */
export function widthOf(value: u32): u32 {
  return (39 - clz(value | 1)) >> 3;
}
