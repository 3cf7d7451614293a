import { ENDS_EARLY, MALFORMED, OUTPUT_FULL } from '../status';
import { copyLiterals, copyMatch } from './copy';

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
  if (size > <u64>outCapacity) return OUTPUT_FULL;

  const outEnd = out + <usize>size;
  let to = out;
  while (src < srcEnd) {
    const tag = <usize>load<u8>(src);
    const kind = tag & 3;
    const trailer = <usize>load<u32>(src, 1);
    let last = tag >> 2;
    if (kind == 0) {
      src++;
      if (last >= 60) {
        src += last - 59;
        last = trailer & (usize.MAX_VALUE >> ((63 - last) << 3));
      }
      if (src > srcEnd || last >= srcEnd - src) return ENDS_EARLY;
      if (last >= outEnd - to) return OUTPUT_FULL;
      inline.always(copyLiterals(to, src, last + 1));
      src += last + 1;
    } else {
      let distance = kind == 2 ? trailer & 0xffff : trailer;
      if (kind == 1) {
        distance = ((tag >> 5) << 8) | (trailer & 255);
        last = (last & 7) + 3;
      }
      src += 1 + ((<usize>1) << (kind - 1));
      if (src > srcEnd) return ENDS_EARLY;
      if (distance - 1 >= to - out) return MALFORMED;
      if (last >= outEnd - to) return OUTPUT_FULL;
      inline.always(copyMatch(to, distance, last + 1));
    }
    to += last + 1;
  }
  return to == outEnd ? <i32>size : ENDS_EARLY;
}
