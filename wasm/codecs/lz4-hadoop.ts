import { ENDS_EARLY, OUTPUT_FULL } from '../status';
import { lz4Raw } from './lz4';
import { LZ4_MAGIC, lz4Frame } from './lz4-frame';

/** Each frame is its decoded size, then blocks that add up to it, each after its own size. Sizes are big-endian. */
function hadoopFrames(src: usize, srcEnd: usize, out: usize, outEnd: usize): i32 {
  let to = out;
  while (src < srcEnd) {
    if (srcEnd - src < 4) return ENDS_EARLY;
    const frameSize = <usize>bswap(load<u32>(src));
    src += 4;
    if (frameSize > outEnd - to) return OUTPUT_FULL;
    const frameEnd = to + frameSize;
    // Some writers give an empty frame one empty block, and others none.
    if (frameSize == 0 && src == srcEnd) break;
    do {
      if (srcEnd - src < 4) return ENDS_EARLY;
      const blockSize = <usize>bswap(load<u32>(src));
      src += 4;
      if (blockSize > srcEnd - src) return ENDS_EARLY;
      const written = lz4Raw(src, blockSize, to, frameEnd - to);
      if (written < 0) return written;
      src += blockSize;
      to += written;
    } while (to < frameEnd);
  }
  return <i32>(to - out);
}

/** Decodes Parquet's deprecated LZ4, which writers have taken to mean three formats. Returns the bytes written. */
export function lz4Hadoop(src: usize, srcLength: usize, out: usize, outCapacity: usize): i32 {
  const framed = hadoopFrames(src, src + srcLength, out, out + outCapacity);
  if (framed >= 0) return framed;
  // A bare block starts with a literal, so its first byte is 16 or more, unless it is the empty block.
  if (srcLength >= 4 && load<u32>(src) == LZ4_MAGIC) return lz4Frame(src, srcLength, out, outCapacity);
  return srcLength > 1 && load<u8>(src) < 16 ? framed : lz4Raw(src, srcLength, out, outCapacity);
}
