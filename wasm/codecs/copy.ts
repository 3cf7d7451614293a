// The two copies that every LZ77 decoder is made of. Both work in whole vectors, so they may write up to 31 bytes
// past the end, even when the length is 0. The caller has checked the bounds.

/** For each distance under 16, the shuffle that repeats that many bytes across a vector. */
const REPEATS = memory.data(16 * 16, 16);
/** For each distance under 16, its greatest multiple that fits a vector. */
const STRIDES = memory.data(16);

function fillTables(): void {
  for (let distance: usize = 1; distance < 16; distance++) {
    for (let lane: usize = 0; lane < 16; lane++) store<u8>(REPEATS + distance * 16 + lane, lane % distance);
    store<u8>(STRIDES + distance, 16 - (16 % distance));
  }
}
fillTables();

/** Copies from another buffer, or from at least 16 bytes back. */
export function copyLiterals(to: usize, from: usize, length: usize): void {
  v128.store(to, v128.load(from));
  if (length <= 16) return;
  let done: usize = 16;
  do {
    v128.store(to + done, v128.load(from + done));
    v128.store(to + done, v128.load(from + done, 16), 16);
    done += 32;
  } while (done < length);
}

/** Repeats the output from `distance` bytes back, which is at least 1. */
export function copyMatch(to: usize, distance: usize, length: usize): void {
  if (distance >= 16) {
    inline.always(copyLiterals(to, to - distance, length));
    return;
  }
  const pattern = i8x16.swizzle(v128.load(to - distance), v128.load(distance << 4, REPEATS));
  v128.store(to, pattern);
  if (length <= 16) return;
  const stride = <usize>load<u8>(distance, STRIDES);
  for (let done = stride; done < length; done += stride) v128.store(to + done, pattern);
}
