import { ENDS_EARLY, MALFORMED, OUTPUT_FULL } from '../status';
import { copySequence } from './copy';

/** Decodes one block to `out`, whose matches may reach back as far as `history`. Returns the bytes written. */
export function lz4Block(src: usize, srcEnd: usize, history: usize, out: usize, outEnd: usize): i32 {
  let to = out;
  while (src < srcEnd) {
    const token = <usize>load<u8>(src++);
    let literalLength = token >> 4;
    if (literalLength == 15) {
      let more: usize;
      do {
        more = load<u8>(src++);
        literalLength += more;
      } while (more == 255 && src + literalLength <= srcEnd);
    }
    const literals = src;
    src += literalLength;
    // The last sequence has no match.
    if (src + 2 >= srcEnd) {
      if (src != srcEnd) return ENDS_EARLY;
      if (literalLength > outEnd - to) return OUTPUT_FULL;
      memory.copy(to, literals, literalLength);
      return <i32>(to + literalLength - out);
    }

    const distance = <usize>load<u16>(src);
    src += 2;
    let length = literalLength + (token & 15) + 4;
    if ((token & 15) == 15) {
      let more: usize;
      do {
        if (src == srcEnd) return ENDS_EARLY;
        more = load<u8>(src++);
        length += more;
      } while (more == 255 && to + length <= outEnd);
    }
    if (distance - 1 >= to + literalLength - history) return MALFORMED;
    if (to + length > outEnd) return OUTPUT_FULL;
    inline.always(copySequence(to, literals, literalLength, distance, length));
    to += length;
  }
  return ENDS_EARLY;
}

/** Decodes a bare LZ4 block. Returns the bytes written. */
export function lz4Raw(src: usize, srcLength: usize, out: usize, outCapacity: usize): i32 {
  return lz4Block(src, src + srcLength, out, out, out + outCapacity);
}
