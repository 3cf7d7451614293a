/** Sets a bit for each byte that is `least` or more, and clears the rest of the last 16. Returns how many it set. */
export function packAtLeast(bytes: usize, count: u32, least: u32, out: usize): u32 {
  const floor = i8x16.splat(i8(least));
  let set: u32 = 0;
  for (let i: u32 = 0; i < count; i += 16) {
    let bits = i8x16.bitmask(i8x16.ge_u(v128.load(bytes + i), floor));
    if (count - i < 16) bits &= (1 << (count - i)) - 1;
    store<u16>(out + (i >> 3), bits);
    set += popcnt(bits);
  }
  return set;
}
