import { copyLiterals } from '../codecs/copy';
import { writeVarint } from './varint';

/** Matches stay within a block, so that a position and a distance both fit 16 bits. */
const BLOCK_BYTES: usize = 65536;
const MAX_HASH_BITS: u32 = 14;
/** For each hash of four bytes, where in the block they were last seen. */
const SEEN = memory.data(2 << 14, 16);

function writeLiteral(out: usize, from: usize, length: usize): usize {
  if (length == 0) return out;
  const stored = u32(length - 1);
  if (stored < 60) {
    store<u8>(out++, stored << 2);
  } else {
    const extra: u32 = stored < 256 ? 1 : 2;
    store<u32>(out, ((59 + extra) << 2) | (stored << 8));
    out += 1 + extra;
  }
  inline.always(copyLiterals(out, from, length));
  return out + length;
}

function writeCopy(out: usize, distance: u32, length: u32): usize {
  // A copy holds up to 64 bytes. Taking 60 leaves at least 4 for the last.
  for (; length > 64; length -= 60, out += 3) store<u32>(out, 2 | (59 << 2) | (distance << 8));
  const isShort = (length < 12) & (distance < 2048);
  const short = 1 | ((length - 4) << 2) | ((distance >> 8) << 5);
  store<u32>(out, select<u32>(short, 2 | ((length - 1) << 2), isShort) | (distance << 8));
  return out + 3 - usize(isShort);
}

/** How many bytes from `at`, up to `end`, repeat those from `earlier`. The first four are known to. */
function matchLength(earlier: usize, at: usize, end: usize): u32 {
  const most = u32(end - at);
  for (let length: u32 = 4; length < most; length += 8) {
    const difference = load<u64>(earlier + length) ^ load<u64>(at + length);
    if (difference != 0) return min(most, length + (u32(ctz(difference)) >> 3));
  }
  return most;
}

function seenAt(word: u32, shift: u32): usize {
  return ((word * 0x9e3779b1) >> shift) << 1;
}

function compressBlock(start: usize, end: usize, out: usize): usize {
  const bits = min(MAX_HASH_BITS, 32 - clz(u32(end - start)));
  const shift = 32 - bits;
  memory.fill(SEEN, 0, 2 << bits);
  let literal = start;
  for (let at = start + 1; at + 4 <= end; ) {
    const word = load<u32>(at);
    const slot = inline.always(seenAt(word, shift));
    const earlier = start + load<u16>(slot, SEEN);
    store<u16>(slot, at - start, SEEN);
    if (load<u32>(earlier) != word) {
      // The longer nothing matches, the faster it is passed over.
      at += 1 + ((at - literal) >> 5);
      continue;
    }
    const length = inline.always(matchLength(earlier, at, end));
    out = inline.always(writeLiteral(out, literal, at - literal));
    out = inline.always(writeCopy(out, u32(at - earlier), length));
    literal = at += length;
    store<u16>(inline.always(seenAt(load<u32>(at - 1), shift)), at - 1 - start, SEEN);
  }
  return writeLiteral(out, literal, end - literal);
}

/** Returns the compressed size. `out` has room for `length`, a sixth more, and 32 bytes. */
export function compressSnappy(src: usize, length: usize, out: usize): u32 {
  let end = writeVarint(out, u32(length));
  for (let done: usize = 0; done < length; done += BLOCK_BYTES)
    end = compressBlock(src + done, src + min(length, done + BLOCK_BYTES), end);
  return u32(end - out);
}
