import { ENDS_EARLY } from '../../status';
import { copyShortSequence, SHORT_LENGTH, SHORT_LITERALS, SHORT_MIN_DISTANCE } from '../copy';
import { COPY_LENGTHS, decodeElement, distanceOf, LITERAL_LENGTHS, NEAR_COPY } from './element';

/** Decodes any elements, and is fastest where copies come from a few bytes back, as in a column of numbers. */
export function decodeNumbers(src: usize, srcEnd: usize, out: usize, outEnd: usize): i32 {
  const lastCopy = srcEnd - 3;
  let to = out;
  while (src < srcEnd) {
    let tag = <usize>load<u8>(src);
    // No branch can guess whether a literal comes next, so this loop takes a copy together with the literal before
    // it, if any. It leaves to `decodeElement` whatever is long, near or wrong, and the last element.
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

    const next = inline.always(decodeElement(src, srcEnd, to, out, outEnd));
    if (next < 0) return <i32>next;
    src = <usize>next;
    to = <usize>(next >> 32);
  }
  return to == outEnd ? <i32>(to - out) : ENDS_EARLY;
}
