import { ENDS_EARLY, MALFORMED, OUTPUT_FULL } from '../../status';
import { copyLiterals, copyMatch } from '../copy';

export const LITERAL: usize = 0;
/** Copies by the size of their distance: 11 bits, 16 bits and 32 bits. */
export const NEAR_COPY: usize = 1;
const MIDDLE_COPY: usize = 2;
export const FAR_COPY: usize = 3;
/** A literal of more bytes than this has its length after the tag. */
const MAX_TAG_LITERALS: usize = 60;

// By tag: a literal's length, or 0; a copy's length, the part of its distance that the tag holds, and the mask of
// the part that follows. The distance comes out as 0 for literals and far copies.
export const LITERAL_LENGTHS = memory.data(256);
export const COPY_LENGTHS = memory.data(256);
const DISTANCE_TOPS = memory.data(256 * 2, 2);
const DISTANCE_MASKS = memory.data(256 * 2, 2);

for (let tag: usize = 0; tag < 256; tag++) {
  const kind = tag & 3;
  store<u8>(tag, kind == LITERAL ? (tag >> 2) + 1 : 0, LITERAL_LENGTHS);
  store<u8>(tag, kind == NEAR_COPY ? ((tag >> 2) & 7) + 4 : (tag >> 2) + 1, COPY_LENGTHS);
  store<u16>(tag << 1, kind == NEAR_COPY ? (tag >> 5) << 8 : 0, DISTANCE_TOPS);
  store<u16>(tag << 1, kind == NEAR_COPY ? 0xff : kind == MIDDLE_COPY ? 0xffff : 0, DISTANCE_MASKS);
}

export function distanceOf(tag: usize, trailer: usize): usize {
  return (trailer & load<u16>(tag << 1, DISTANCE_MASKS)) | load<u16>(tag << 1, DISTANCE_TOPS);
}

/** Decodes any one element, with every check. Returns a status, or the new `to` above the new `src`. */
export function decodeElement(src: usize, srcEnd: usize, to: usize, out: usize, outEnd: usize): i64 {
  const tag = <usize>load<u8>(src);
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
  return ((<i64>to) << 32) | src;
}
