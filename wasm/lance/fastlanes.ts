// FastLanes bit packing. A block is 1024 values, dealt to lanes that together fill a row of 128 bytes;
// each lane is a stream of its own, low bits first.

const ROW_BYTES: usize = 128;

function unpackAs<T>(source: usize, width: u32, out: usize): void {
  const bits = u32(sizeof<T>() * 8);
  const mask = v128.shr<T>(i8x16.splat(-1), bits - width);
  for (let row: u32 = 0; row < bits; row++) {
    const shift = (row * width) % bits;
    const from = source + ((row * width) / bits) * ROW_BYTES;
    // Groups of eight rows go out in the order 0, 4, 2, 6, 1, 5, 3, 7.
    const group = (u32(0x73516240) >> ((row >> 3) * 4)) & 7;
    const to = out + (16 * group + 128 * (row & 7)) * sizeof<T>();
    const straddles = shift + width > bits;
    for (let at: usize = 0; at < ROW_BYTES; at += 16) {
      let lanes = v128.shr<T>(v128.load(from + at), shift);
      if (straddles) lanes = v128.or(lanes, v128.shl<T>(v128.load(from + at, ROW_BYTES), bits - shift));
      v128.store(to + at, v128.and(lanes, mask));
    }
  }
}

/** Unpacks the 128 × `width` bytes at `source` into 1024 values of `size` bytes. Trusts that `width` fits a value. */
export function unpackLanes(source: usize, size: u32, width: u32, out: usize): void {
  if (width == 0) memory.fill(out, 0, 1024 * size);
  else if (size == 1) unpackAs<u8>(source, width, out);
  else if (size == 2) unpackAs<u16>(source, width, out);
  else if (size == 4) unpackAs<u32>(source, width, out);
  else unpackAs<u64>(source, width, out);
}
