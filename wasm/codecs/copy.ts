// The copies that every LZ77 decoder is made of. They work in whole words and vectors, so they may write up to 32
// bytes past the end. The caller has checked the bounds.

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

/** What `copyShortSequence` can do: the most literals, the most bytes in all, and the least distance. */
export const SHORT_LITERALS: usize = 16;
export const SHORT_LENGTH: usize = 32;
export const SHORT_MIN_DISTANCE: usize = 8;

/** Sixteen bytes of ones and sixteen of zeros: a load from the right place masks the first n bytes. */
const LEADING_BYTES = memory.data<i64>([-1, -1, 0, 0], 32);

/**
 * Writes some literals and the match after them, with no branch. Merging the two into whole words matters for
 * columns of 8-byte values: each load then meets exactly one earlier store, and need not wait for the cache.
 */
export function copyShortSequence(to: usize, literals: usize, literalLength: usize, distance: usize): void {
  const match = to - distance;
  const masks = SHORT_LITERALS - literalLength;
  const first = load<u64>(match);
  store<u64>(to, first ^ ((first ^ load<u64>(literals)) & load<u64>(masks, LEADING_BYTES)));
  const second = load<u64>(match, 8);
  store<u64>(to, second ^ ((second ^ load<u64>(literals, 8)) & load<u64>(masks, LEADING_BYTES + 8)), 8);
  store<u64>(to, load<u64>(match, 16), 16);
  store<u64>(to, load<u64>(match, 24), 24);
}
