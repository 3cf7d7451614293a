import { ENDS_EARLY, MALFORMED, OUTPUT_FULL } from '../status';
import { copyLiterals, copyMatch, copyShortSequence, SHORT_LENGTH, SHORT_LITERALS, SHORT_MIN_DISTANCE } from './copy';

const LITERAL: usize = 0;
/** Copies by the size of their distance: 11 bits, 16 bits and 32 bits. */
const NEAR_COPY: usize = 1;
const MIDDLE_COPY: usize = 2;
const FAR_COPY: usize = 3;
/** A literal of more bytes than this has its length after the tag. */
const MAX_TAG_LITERALS: usize = 60;

// By tag: a literal's length, or 0; a copy's length, the part of its distance that the tag holds, and the mask of
// the part that follows. The distance comes out as 0 for literals and far copies.
const LITERAL_LENGTHS = memory.data(256);
const COPY_LENGTHS = memory.data(256);
const DISTANCE_TOPS = memory.data(256 * 2, 2);
const DISTANCE_MASKS = memory.data(256 * 2, 2);

for (let tag: usize = 0; tag < 256; tag++) {
  const kind = tag & 3;
  store<u8>(tag, kind == LITERAL ? (tag >> 2) + 1 : 0, LITERAL_LENGTHS);
  store<u8>(tag, kind == NEAR_COPY ? ((tag >> 2) & 7) + 4 : (tag >> 2) + 1, COPY_LENGTHS);
  store<u16>(tag << 1, kind == NEAR_COPY ? (tag >> 5) << 8 : 0, DISTANCE_TOPS);
  store<u16>(tag << 1, kind == NEAR_COPY ? 0xff : kind == MIDDLE_COPY ? 0xffff : 0, DISTANCE_MASKS);
}

function distanceOf(tag: usize, trailer: usize): usize {
  return (trailer & load<u16>(tag << 1, DISTANCE_MASKS)) | load<u16>(tag << 1, DISTANCE_TOPS);
}

function decodeElements(src: usize, srcEnd: usize, out: usize, outEnd: usize): i32 {
  const lastCopy = srcEnd - 3;
  let to = out;
  while (src < srcEnd) {
    let tag = <usize>load<u8>(src);
    // No branch can guess whether a literal comes next, so this loop takes a copy together with the literal before
    // it, if any. It leaves to the code below whatever is long, near or wrong, and the last element.
    while (true) {
      const literalLength = <usize>load<u8>(tag, LITERAL_LENGTHS);
      if (literalLength > SHORT_LITERALS) break;
      const copy = select<usize>(src, src + (tag >> 2) + 2, tag & 3);
      const word = <usize>load<u32>(copy);
      const distance = inline.always(distanceOf(word & 255, word >> 8));
      const length = literalLength + load<u8>(word & 255, COPY_LENGTHS);
      if (length > SHORT_LENGTH) break;
      if (distance < SHORT_MIN_DISTANCE) break;
      if (distance > to - out) break;
      if (copy >= lastCopy) break;
      if (to + length > outEnd) break;
      inline.always(copyShortSequence(to, src + 1, literalLength, distance));
      to += length;
      src = copy + (word & 3) + 1;
      tag = select<usize>((word >> 16) & 255, word >> 24, word & NEAR_COPY);
    }

    const kind = tag & 3;
    const trailer = <usize>load<u32>(src, 1);
    if (kind == LITERAL) {
      // One less than the length, which may be 2^32.
      let last = tag >> 2;
      src++;
      if (last >= MAX_TAG_LITERALS) {
        src += last - 59;
        last = trailer & (usize.MAX_VALUE >> ((63 - last) << 3));
      }
      if (src > srcEnd || last >= srcEnd - src) return ENDS_EARLY;
      if (last >= outEnd - to) return OUTPUT_FULL;
      inline.always(copyLiterals(to, src, last + 1));
      src += last + 1;
      to += last + 1;
    } else {
      const distance = kind == FAR_COPY ? trailer : distanceOf(tag, trailer);
      const length = <usize>load<u8>(tag, COPY_LENGTHS);
      src += kind == FAR_COPY ? 5 : kind + 1;
      if (src > srcEnd) return ENDS_EARLY;
      if (distance - 1 >= to - out) return MALFORMED;
      if (length > outEnd - to) return OUTPUT_FULL;
      inline.always(copyMatch(to, distance, length));
      to += length;
    }
  }
  return to == outEnd ? <i32>(to - out) : ENDS_EARLY;
}

/** Decodes Snappy's raw format. Returns the bytes written. */
export function snappy(src: usize, srcLength: usize, out: usize, outCapacity: usize): i32 {
  const srcEnd = src + srcLength;
  let size: u64 = 0;
  for (let shift: u64 = 0; ; shift += 7) {
    if (src == srcEnd) return ENDS_EARLY;
    if (shift > 28) return MALFORMED;
    const byte = load<u8>(src++);
    size |= (<u64>(byte & 127)) << shift;
    if (byte < 128) break;
  }
  return size > <u64>outCapacity ? OUTPUT_FULL : decodeElements(src, srcEnd, out, out + <usize>size);
}
