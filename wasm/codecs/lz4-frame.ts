import { BAD_CHECKSUM, ENDS_EARLY, MALFORMED, OUTPUT_FULL, UNSUPPORTED } from '../status';
import { decodeFrames, endFrameAt } from './frames';
import { lz4Block } from './lz4';
import { xxhash32 } from './xxhash32';

export const LZ4_MAGIC: u32 = 0x184d2204;

const HAS_DICTIONARY: u32 = 1;
const HAS_CONTENT_CHECKSUM: u32 = 4;
const HAS_CONTENT_SIZE: u32 = 8;
const HAS_BLOCK_CHECKSUMS: u32 = 16;
const INDEPENDENT_BLOCKS: u32 = 32;
const STORED_BLOCK: u32 = 0x80000000;

function decodeFrame(frame: usize, srcEnd: usize, out: usize, outEnd: usize): i32 {
  const flags = <u32>load<u8>(frame, 4);
  if (load<u32>(frame) != LZ4_MAGIC || (flags & 0xc2) != 0x40) return MALFORMED;
  if (flags & HAS_DICTIONARY) return UNSUPPORTED;
  const descriptorSize: usize = flags & HAS_CONTENT_SIZE ? 10 : 2;
  let src = frame + 5 + descriptorSize;
  if (src > srcEnd) return ENDS_EARLY;
  if (<u8>(xxhash32(frame + 4, descriptorSize) >> 8) != load<u8>(src - 1)) return BAD_CHECKSUM;

  const checksumSize: usize = flags & HAS_BLOCK_CHECKSUMS ? 4 : 0;
  let to = out;
  while (true) {
    if (srcEnd - src < 4) return ENDS_EARLY;
    const header = load<u32>(src);
    src += 4;
    if (header == 0) break;
    const size = <usize>(header & ~STORED_BLOCK);
    if (size + checksumSize > srcEnd - src) return ENDS_EARLY;
    if (checksumSize != 0 && xxhash32(src, size) != load<u32>(src + size)) return BAD_CHECKSUM;
    if (header & STORED_BLOCK) {
      if (size > outEnd - to) return OUTPUT_FULL;
      memory.copy(to, src, size);
      to += size;
    } else {
      const written = lz4Block(src, src + size, flags & INDEPENDENT_BLOCKS ? to : out, to, outEnd);
      if (written < 0) return written;
      to += written;
    }
    src += size + checksumSize;
  }

  if (flags & HAS_CONTENT_SIZE && load<u64>(frame, 6) != <u64>(to - out)) return MALFORMED;
  if (flags & HAS_CONTENT_CHECKSUM) {
    if (srcEnd - src < 4) return ENDS_EARLY;
    if (xxhash32(out, to - out) != load<u32>(src)) return BAD_CHECKSUM;
    src += 4;
  }
  endFrameAt(src);
  return <i32>(to - out);
}

/** Decodes one or more LZ4 frames and verifies their checksums. Returns the bytes written. */
export function lz4Frame(src: usize, srcLength: usize, out: usize, outCapacity: usize): i32 {
  return decodeFrames(src, src + srcLength, out, out + outCapacity, decodeFrame);
}
