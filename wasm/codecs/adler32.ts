const MODULUS: u32 = 65521;
/** The most bytes that can be summed before 32 bits overflow. */
const RUN: usize = 5552;

/** The checksum of the zlib format (RFC 1950). */
export function adler32(src: usize, length: usize): u32 {
  const end = src + length;
  let low: u32 = 1;
  let high: u32 = 0;
  while (src < end) {
    for (const runEnd = min(end, src + RUN); src < runEnd; src++) {
      low += load<u8>(src);
      high += low;
    }
    low %= MODULUS;
    high %= MODULUS;
  }
  return (high << 16) | low;
}
