/** Writes seven bits to a byte, the lowest first. Returns the address after them. */
export function writeVarint(out: usize, value: u32): usize {
  for (; value >= 128; value >>= 7) store<u8>(out++, value | 128);
  store<u8>(out, value);
  return out + 1;
}
