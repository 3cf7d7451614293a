// Values packed from the lowest bit up. The caller has checked that the input holds them.

/** Four lanes of a wider value no longer fit one vector load and a 32-bit multiply. */
const MAX_VECTOR_WIDTH: u32 = 25;
/** For each width and each half of a group of eight: the bytes that each lane takes, then its multiplier. */
const PLANS = memory.data(64 * (MAX_VECTOR_WIDTH + 1), 16);

function planFor(width: u32): usize {
  const plan = PLANS + width * 64;
  if (load<u32>(plan, 16) != 0) return plan;
  for (let lane: u32 = 0; lane < 8; lane++) {
    const half = lane >> 2;
    const bit = ((half * 4 * width) & 7) + (lane & 3) * width;
    const at = plan + half * 32 + (lane & 3) * 4;
    store<u32>(at, (bit >> 3) * 0x01010101 + 0x03020100);
    store<u32>(at, 128 >> (bit & 7), 16);
  }
  return plan;
}

/** Value number `index`, for a width up to 64. */
export function unpackOne(source: usize, index: u32, width: u32): u64 {
  const bit = u64(index) * width;
  const at = source + usize(bit >> 3);
  const shift = bit & 7;
  const window = (load<u64>(at) >> shift) | ((u64(load<u8>(at, 8)) << 1) << (63 - shift));
  return width == 64 ? window : window & ((u64(1) << width) - 1);
}

/** Writes `count` values of up to 32 bits as u32, from value number `first` on. May write seven more. */
export function unpack32(source: usize, first: u32, count: u32, width: u32, out: usize): void {
  const end = out + count * 4;
  for (; out < end && ((first & 7) != 0 || width > MAX_VECTOR_WIDTH); out += 4) {
    store<u32>(out, u32(inline.always(unpackOne(source, first++, width))));
  }
  if (out == end) return;

  // Wasm has no shift by lane, so a multiply lines each value up at bit 7.
  const plan = planFor(width);
  const lowBytes = v128.load(plan);
  const lowScale = v128.load(plan, 16);
  const highBytes = v128.load(plan, 32);
  const highScale = v128.load(plan, 48);
  const mask = i32x4.splat((1 << width) - 1);
  const half = width >> 1;
  for (let at = source + (first >> 3) * width; out < end; at += width, out += 32) {
    const low = i32x4.mul(i8x16.swizzle(v128.load(at), lowBytes), lowScale);
    const high = i32x4.mul(i8x16.swizzle(v128.load(at + half), highBytes), highScale);
    v128.store(out, v128.and(i32x4.shr_u(low, 7), mask));
    v128.store(out, v128.and(i32x4.shr_u(high, 7), mask), 16);
  }
}

/** Writes `count` values of up to 8 bits as bytes, from value number `first` on. May write seven more. */
export function unpack8(source: usize, first: u32, count: u32, width: u32, out: usize): void {
  const end = out + count;
  for (; out < end && (first & 7) != 0; out++) store<u8>(out, u8(inline.always(unpackOne(source, first++, width))));

  // A group of eight is spread by halves: into fours, pairs, then single values.
  const step = u64(width);
  const fours = (u64(1) << (4 * step)) - 1;
  const pairs = ((u64(1) << (2 * step)) - 1) * 0x0000000100000001;
  const singles = ((u64(1) << step) - 1) * 0x0001000100010001;
  for (let at = source + (first >> 3) * width; out < end; at += width, out += 8) {
    let group = load<u64>(at);
    group = (group & fours) | (((group >> (4 * step)) & fours) << 32);
    group = (group & pairs) | (((group >> (2 * step)) & pairs) << 16);
    store<u64>(out, (group & singles) | (((group >> step) & singles) << 8));
  }
}

/** As `unpack8`, for Parquet's deprecated BIT_PACKED, which fills each byte from its highest bit down. */
export function unpackHighFirst(source: usize, first: u32, count: u32, width: u32, out: usize): void {
  for (let i: u32 = 0; i < count; i++) {
    const bit = u64(first + i) * width;
    const window = u32(bswap<u16>(load<u16>(source + usize(bit >> 3))));
    store<u8>(out + i, (window >> (16 - width - u32(bit & 7))) & ((1 << width) - 1));
  }
}
