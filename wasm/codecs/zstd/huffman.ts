import { peek, startOfStream } from './bits';
import {
  buildPairs,
  CODE_LENGTHS,
  CODE_SYMBOLS,
  MAX_CODE_BITS,
  PAIR_COUNTS,
  PAIR_LENGTHS,
  PAIRS,
} from './huffman-table';

/** Where decoded literals go. A block has at most 128 KiB, and copies read a little past them. */
export const LITERALS = memory.data(128 * 1024 + 64, 16);

/** Five lookups always fit one `peek`. */
const ROUND_LOOKUPS = 5;
/** Pairs repay the making of their table when there are this many literals, and two codes mostly fit a lookup. */
const MIN_PAIRED_LITERALS: usize = 8192;
const MAX_PAIRED_BITS_EACH: usize = 6;

// Each of four streams has a record. Its position and floor count from the start of the first.
const STREAMS = memory.data(4 * 16, 16);
const POSITION: usize = 0;
const FLOOR: usize = 4;
const CURSOR: usize = 8;
const END: usize = 12;

function codeOf(bits: u64): usize {
  return <usize>(bits >> (64 - MAX_CODE_BITS));
}

/** Stores the symbol that `bits` start with, and returns the bits after it. */
function decodeSymbol(bits: u64, to: usize): u64 {
  const rest = bits << (<u64>load<u8>(codeOf(bits), CODE_LENGTHS));
  store<u8>(to, load<u8>(codeOf(bits), CODE_SYMBOLS));
  return rest;
}

/** Decodes five symbols of a stream. Returns its new position. */
function singleRound(src: usize, position: i32, stream: usize): i32 {
  const to = load<usize>(stream, CURSOR);
  // The lowest bit is a marker: how far it has moved is how many bits were used.
  let bits = inline.always(peek(src, position)) | 1;
  bits = inline.always(decodeSymbol(bits, to));
  bits = inline.always(decodeSymbol(bits, to + 1));
  bits = inline.always(decodeSymbol(bits, to + 2));
  bits = inline.always(decodeSymbol(bits, to + 3));
  bits = inline.always(decodeSymbol(bits, to + 4));
  store<usize>(stream, to + ROUND_LOOKUPS, CURSOR);
  return position - <i32>ctz(bits);
}

/** Stores the one or two symbols that `bits` start with, and returns the address after them. */
function storePair(bits: u64, to: usize): usize {
  store<u16>(to, load<u16>(codeOf(bits) << 1, PAIRS));
  return to + load<u8>(codeOf(bits), PAIR_COUNTS);
}

function afterPair(bits: u64): u64 {
  return bits << (<u64>load<u8>(codeOf(bits), PAIR_LENGTHS));
}

/** Decodes five to ten symbols of a stream. Returns its new position. */
function pairedRound(src: usize, position: i32, stream: usize): i32 {
  const first = inline.always(peek(src, position)) | 1;
  const second = inline.always(afterPair(first));
  let to = inline.always(storePair(first, load<usize>(stream, CURSOR)));
  const third = inline.always(afterPair(second));
  to = inline.always(storePair(second, to));
  const fourth = inline.always(afterPair(third));
  to = inline.always(storePair(third, to));
  const fifth = inline.always(afterPair(fourth));
  to = inline.always(storePair(fourth, to));
  const rest = inline.always(afterPair(fifth));
  store<usize>(stream, inline.always(storePair(fifth, to)), CURSOR);
  return position - <i32>ctz(rest);
}

/** Takes the four streams in turn, so that the processor works on one while it waits for the others' lookups. */
function decodeRounds(src: usize, rounds: i32, isPaired: bool): void {
  let a = load<i32>(STREAMS, POSITION);
  let b = load<i32>(STREAMS + 16, POSITION);
  let c = load<i32>(STREAMS + 32, POSITION);
  let d = load<i32>(STREAMS + 48, POSITION);
  if (isPaired) {
    do {
      a = inline.always(pairedRound(src, a, STREAMS));
      b = inline.always(pairedRound(src, b, STREAMS + 16));
      c = inline.always(pairedRound(src, c, STREAMS + 32));
      d = inline.always(pairedRound(src, d, STREAMS + 48));
    } while (--rounds);
  } else {
    do {
      a = inline.always(singleRound(src, a, STREAMS));
      b = inline.always(singleRound(src, b, STREAMS + 16));
      c = inline.always(singleRound(src, c, STREAMS + 32));
      d = inline.always(singleRound(src, d, STREAMS + 48));
    } while (--rounds);
  }
  store<i32>(STREAMS, a, POSITION);
  store<i32>(STREAMS + 16, b, POSITION);
  store<i32>(STREAMS + 32, c, POSITION);
  store<i32>(STREAMS + 48, d, POSITION);
}

/**
 * How many rounds surely keep every stream within its output and within the input. A damaged stream may run into
 * the one before it, which `finish` finds out.
 */
function safeRounds(isPaired: bool): i32 {
  let bits = i32.MAX_VALUE;
  let room = i32.MAX_VALUE;
  for (let stream = STREAMS; stream < STREAMS + 64; stream += 16) {
    bits = min(bits, load<i32>(stream, POSITION));
    room = min(room, load<i32>(stream, END) - load<i32>(stream, CURSOR));
  }
  return min(bits / MAX_CODE_BITS, isPaired ? room >> 1 : room) / ROUND_LOOKUPS;
}

/** Decodes the rest of a stream. Returns whether that used exactly its bits, which end at `floor`. */
function finish(src: usize, position: i32, floor: i32, to: usize, end: usize): bool {
  for (; to < end && position > floor; to++) {
    const code = codeOf(peek(src, position));
    store<u8>(to, load<u8>(code, CODE_SYMBOLS));
    position -= load<u8>(code, CODE_LENGTHS);
  }
  return to == end && position == floor;
}

/** Decodes `count` literals from one stream. Returns whether the stream was sound. */
export function decodeOneStream(src: usize, srcEnd: usize, count: usize): bool {
  return finish(src, startOfStream(src, srcEnd), 0, LITERALS, LITERALS + count);
}

/** Decodes `count` literals from a jump table and four streams. Returns whether they were sound. */
export function decodeFourStreams(jumps: usize, srcEnd: usize, count: usize): bool {
  const src = jumps + 6;
  const quarter = (count + 3) >> 2;
  if (quarter * 3 > count) return false;
  for (let index: usize = 0, start = src; index < 4; index++) {
    const stream = STREAMS + index * 16;
    const end = index < 3 ? start + load<u16>(jumps + index * 2) : srcEnd;
    if (end <= start || end > srcEnd) return false;
    store<i32>(stream, startOfStream(src, end), POSITION);
    store<i32>(stream, (start - src) * 8, FLOOR);
    store<usize>(stream, LITERALS + index * quarter, CURSOR);
    store<usize>(stream, LITERALS + min((index + 1) * quarter, count), END);
    start = end;
  }

  const isPaired = count >= MIN_PAIRED_LITERALS && (srcEnd - src) * 8 < count * MAX_PAIRED_BITS_EACH;
  if (isPaired) buildPairs();
  for (let rounds = safeRounds(isPaired); rounds > 0; rounds = safeRounds(isPaired))
    decodeRounds(src, rounds, isPaired);

  for (let stream = STREAMS; stream < STREAMS + 64; stream += 16) {
    const position = load<i32>(stream, POSITION);
    const to = load<usize>(stream, CURSOR);
    if (!finish(src, position, load<i32>(stream, FLOOR), to, load<usize>(stream, END))) return false;
  }
  return true;
}
