import { ENDS_EARLY } from '../status';

/** Decodes the frame at `src` and returns the bytes written, having told `endFrameAt` where its input ended. */
type FrameDecoder = (src: usize, srcEnd: usize, out: usize, outEnd: usize) => i32;

let frameEnd: usize = 0;

export function endFrameAt(src: usize): void {
  frameEnd = src;
}

/** Decodes frames that follow one another, passing over the skippable ones that LZ4 and Zstandard share. */
export function decodeFrames(src: usize, srcEnd: usize, out: usize, outEnd: usize, decode: FrameDecoder): i32 {
  let to = out;
  do {
    if (srcEnd - src < 8) return ENDS_EARLY;
    if (load<u32>(src) >> 4 == 0x184d2a5) {
      const size = <usize>load<u32>(src, 4);
      if (size > srcEnd - src - 8) return ENDS_EARLY;
      src += 8 + size;
    } else {
      const written = decode(src, srcEnd, to, outEnd);
      if (written < 0) return written;
      to += written;
      src = frameEnd;
    }
  } while (src < srcEnd);
  return <i32>(to - out);
}
