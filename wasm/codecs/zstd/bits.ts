// Zstandard reads its bit streams backwards. A position is the number of bits still unread, so a negative one means
// that the stream was too short.

/** The position after the stream's end mark, or a negative one if there is no mark. */
export function startOfStream(src: usize, srcEnd: usize): i32 {
  const last = <i32>load<u8>(srcEnd - 1);
  return srcEnd <= src || last == 0 ? -1 : <i32>(srcEnd - src) * 8 + 23 - clz(last);
}

/** At least the next 57 bits, the first of them on top. */
export function peek(src: usize, position: i32): u64 {
  return load<u64>(src + ((position - 57) >> 3)) << (<u64>(-position & 7));
}

/** The `count` bits, at most 24, that were read last in reaching `position`. */
export function bitsAt(src: usize, position: i32, count: i32): u32 {
  return (load<u32>(src + (position >> 3)) >> (position & 7)) & ((1 << count) - 1);
}
