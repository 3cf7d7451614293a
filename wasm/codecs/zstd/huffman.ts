import { peek, startOfStream } from './bits';
import { CODE_LENGTHS, CODE_SYMBOLS, MAX_CODE_BITS } from './huffman-table';

/** Four streams are decoded this far apart, so that one register addresses them all, and then closed up. */
const LANE: usize = 32768 + 320;
/** Where decoded literals go. */
export const LITERALS = memory.data(<i32>(LANE * 4), 16);

/** Five codes always fit the 56 bits of one `peek`. */
const ROUND_SYMBOLS = 5;
const ROUND_BITS = ROUND_SYMBOLS * MAX_CODE_BITS;

/** Stores the symbol that `bits` start with, and returns the bits after it. */
function decodeSymbol(bits: u64, at: usize): u64 {
  const code = <usize>(bits >> (64 - MAX_CODE_BITS));
  const rest = bits << (<u64>load<u8>(code, CODE_LENGTHS));
  store<u8>(at, load<u8>(code, CODE_SYMBOLS), LITERALS);
  return rest;
}

/** Decodes the rest of a stream. Returns whether that used exactly its bits, which end at `floor`. */
function finish(src: usize, position: i32, floor: i32, at: usize, end: usize): bool {
  for (; at < end && position > floor; at++) {
    const code = <usize>(peek(src, position) >> (64 - MAX_CODE_BITS));
    store<u8>(at, load<u8>(code, CODE_SYMBOLS), LITERALS);
    position -= load<u8>(code, CODE_LENGTHS);
  }
  return at == end && position == floor;
}

/** Decodes `count` literals from one stream. Returns whether the stream was sound. */
export function decodeOneStream(src: usize, srcEnd: usize, count: usize): bool {
  return finish(src, startOfStream(src, srcEnd), 0, 0, count);
}

/** The positions of the four streams, all counted from the start of the first. */
const POSITIONS = memory.data(16, 16);

/** Decodes the four streams in step, from `at` to `end` in each lane. */
function decodeRounds(src: usize, at: usize, end: usize): void {
  do {
    // The lowest bit is a marker: how far it has moved is how many bits were used.
    let a = inline.always(peek(src, load<i32>(POSITIONS))) | 1;
    let b = inline.always(peek(src, load<i32>(POSITIONS, 4))) | 1;
    let c = inline.always(peek(src, load<i32>(POSITIONS, 8))) | 1;
    let d = inline.always(peek(src, load<i32>(POSITIONS, 12))) | 1;
    const roundEnd = at + ROUND_SYMBOLS;
    do {
      a = inline.always(decodeSymbol(a, at));
      b = inline.always(decodeSymbol(b, at + LANE));
      c = inline.always(decodeSymbol(c, at + 2 * LANE));
      d = inline.always(decodeSymbol(d, at + 3 * LANE));
    } while (++at != roundEnd);
    store<i32>(POSITIONS, load<i32>(POSITIONS) - <i32>ctz(a));
    store<i32>(POSITIONS, load<i32>(POSITIONS, 4) - <i32>ctz(b), 4);
    store<i32>(POSITIONS, load<i32>(POSITIONS, 8) - <i32>ctz(c), 8);
    store<i32>(POSITIONS, load<i32>(POSITIONS, 12) - <i32>ctz(d), 12);
  } while (at < end);
}

/** Decodes `count` literals from a jump table and four streams. Returns whether they were sound. */
export function decodeFourStreams(jumps: usize, srcEnd: usize, count: usize): bool {
  const src = jumps + 6;
  const quarter = (count + 3) >> 2;
  if (quarter * 3 > count) return false;
  const lastQuarter = count - quarter * 3;
  for (let stream: usize = 0, start = src; stream < 4; stream++) {
    const end = stream < 3 ? start + load<u16>(jumps + stream * 2) : srcEnd;
    if (end <= start || end > srcEnd) return false;
    store<i32>(POSITIONS + stream * 4, startOfStream(src, end));
    start = end;
  }

  // A damaged stream may run into the one before it, which `finish` finds out, but never out of the input.
  let done: usize = 0;
  while (true) {
    const first = min(load<i32>(POSITIONS), load<i32>(POSITIONS, 4));
    const lowest = min(first, min(load<i32>(POSITIONS, 8), load<i32>(POSITIONS, 12)));
    const rounds = min(lowest / ROUND_BITS, <i32>(lastQuarter - done) / ROUND_SYMBOLS);
    if (rounds <= 0) break;
    decodeRounds(src, done, done + rounds * ROUND_SYMBOLS);
    done += rounds * ROUND_SYMBOLS;
  }

  for (let stream: usize = 0, floor = 0; stream < 4; stream++) {
    const lane = stream * LANE;
    const size = stream < 3 ? quarter : lastQuarter;
    if (!finish(src, load<i32>(POSITIONS + stream * 4), floor, lane + done, lane + size)) return false;
    if (stream > 0) memory.copy(LITERALS + stream * quarter, LITERALS + lane, size);
    floor += <i32>load<u16>(jumps + stream * 2) * 8;
  }
  return true;
}
