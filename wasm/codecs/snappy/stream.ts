import { ENDS_EARLY, MALFORMED, OUTPUT_FULL } from '../../status';
import { decodeNumbers } from './numbers';
import { decodeText } from './text';

/** Decodes Snappy's raw format. Returns the bytes written. `isText` only picks the faster of two loops. */
export function snappy(src: usize, srcLength: usize, out: usize, outCapacity: usize, isText: bool): i32 {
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
  return isText ? decodeText(src, srcEnd, out, outEnd) : decodeNumbers(src, srcEnd, out, outEnd);
}
