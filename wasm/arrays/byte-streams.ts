// BYTE_STREAM_SPLIT: byte k of every value is stored in stream k.

function zipLow8(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

/** Four bytes from each of four streams, as four 32-bit values. */
function joinFour(source: usize, stride: usize): v128 {
  const low = zipLow8(v128.load32_zero(source), v128.load32_zero(source + stride));
  const high = zipLow8(v128.load32_zero(source + 2 * stride), v128.load32_zero(source + 3 * stride));
  return v128.shuffle<u16>(low, high, 0, 8, 1, 9, 2, 10, 3, 11);
}

/** Rebuilds `count` values of `width` bytes from streams that are `stride` apart. May write three values more. */
export function joinByteStreams(source: usize, stride: usize, count: u32, width: u32, out: usize): void {
  if (width == 4) {
    for (let i: u32 = 0; i < count; i += 4) v128.store(out + i * 4, inline.always(joinFour(source + i, stride)));
  } else if (width == 8) {
    for (let i: u32 = 0; i < count; i += 4) {
      const low = inline.always(joinFour(source + i, stride));
      const high = inline.always(joinFour(source + i + 4 * stride, stride));
      v128.store(out + i * 8, v128.shuffle<u32>(low, high, 0, 4, 1, 5));
      v128.store(out + i * 8, v128.shuffle<u32>(low, high, 2, 6, 3, 7), 16);
    }
  } else {
    for (let stream: u32 = 0; stream < width; stream++, source += stride) {
      for (let i: u32 = 0; i < count; i++) store<u8>(out + i * width + stream, load<u8>(source + i));
    }
  }
}
