import { ENDS_EARLY, MALFORMED } from '../../status';
import { bitsAt, startOfStream } from './bits';
import { BASE, defineSymbol, NEXT, placeTable, STATE_BITS, TABLE_BYTES } from './fse';

export const MAX_CODE_BITS = 11;
/** By the next 11 bits of a stream: the length of the code that they start with, and its symbol. */
export const CODE_LENGTHS = memory.data(2048 + 16, 16);
export const CODE_SYMBOLS = memory.data(2048 + 16, 16);

/** Likewise for as many as two codes: their length together, their symbols as a u16, and how many there are. */
export const PAIR_LENGTHS = memory.data(2048, 16);
export const PAIRS = memory.data(2048 * 2, 16);
export const PAIR_COUNTS = memory.data(2048, 16);

const WEIGHTS = memory.data(256 + 2);
/** The symbols of each weight, and how many there are. */
const BY_WEIGHT = memory.data(16 * 256);
const WEIGHT_COUNTS = memory.data(16 * 2, 2);

const weightTable = placeTable(memory.data(TABLE_BYTES, 16), MAX_CODE_BITS + 1, 6);
for (let weight = 0; weight <= MAX_CODE_BITS; weight++) defineSymbol(weightTable.alphabet, weight, weight, 0);

/** Decodes weights from two states that take turns until the stream runs out. Returns how many. */
function readCodedWeights(src: usize, srcEnd: usize): i32 {
  const tableSize = weightTable.read(src, srcEnd);
  if (tableSize < 0) return tableSize;
  src += tableSize;
  let position = startOfStream(src, srcEnd) - 2 * weightTable.accuracy;
  if (position < 0) return MALFORMED;
  let state = weightTable.firstState(src, position + weightTable.accuracy);
  let other = weightTable.firstState(src, position);
  for (let count = 0; count < 254; count++) {
    store<u8>(WEIGHTS + count, load<u32>(state, BASE));
    const bits = <i32>load<u8>(state, STATE_BITS);
    position -= bits;
    if (position < 0) {
      store<u8>(WEIGHTS + count + 1, load<u32>(other, BASE));
      return count + 2;
    }
    const next = load<u32>(state, NEXT) + bitsAt(src, position, bits) * 16;
    state = other;
    other = next;
  }
  return MALFORMED;
}

function readPlainWeights(src: usize, count: i32): i32 {
  for (let index = 0; index < count; index += 2) {
    const pair = load<u8>(src + (index >> 1));
    store<u8>(WEIGHTS + index, pair >> 4);
    store<u8>(WEIGHTS + index, pair & 15, 1);
  }
  return count;
}

/** Fills the tables from `count` weights and the one that completes them. Returns whether they make a code. */
function build(count: i32): bool {
  let total = 0;
  for (let symbol = 0; symbol < count; symbol++) total += (1 << (<i32>load<u8>(WEIGHTS + symbol))) >> 1;
  const longest = 32 - clz(total);
  const rest = (1 << longest) - total;
  if (total == 0 || longest > MAX_CODE_BITS || popcnt(rest) != 1) return false;
  store<u8>(WEIGHTS + count, ctz(rest) + 1);

  memory.fill(WEIGHT_COUNTS, 0, 16 * 2);
  for (let symbol = 0; symbol <= count; symbol++) {
    const weight = <usize>load<u8>(WEIGHTS + symbol);
    const rank = <usize>load<u16>(weight * 2, WEIGHT_COUNTS);
    store<u8>(weight * 256 + rank, symbol, BY_WEIGHT);
    store<u16>(weight * 2, rank + 1, WEIGHT_COUNTS);
  }
  let at = 0;
  for (let weight = 1; weight <= longest; weight++) {
    const length = longest + 1 - weight;
    const span = 1 << (MAX_CODE_BITS - length);
    const symbols = <i32>load<u16>(weight * 2, WEIGHT_COUNTS);
    memory.fill(CODE_LENGTHS + at, <u8>length, span * symbols);
    for (let rank = 0; rank < symbols; rank++, at += span) {
      const symbol = v128.load8_splat(weight * 256 + rank, BY_WEIGHT);
      for (let done = 0; done < span; done += 16) v128.store(at + done, symbol, CODE_SYMBOLS);
    }
  }
  return true;
}

/** Builds the tables from a tree description. Returns the bytes read. */
export function readHuffmanTable(src: usize, srcEnd: usize): i32 {
  const header = <i32>load<u8>(src);
  const size = 1 + (header < 128 ? header : (header - 126) >> 1);
  if (src + size > srcEnd) return ENDS_EARLY;
  const count = header < 128 ? readCodedWeights(src + 1, src + size) : readPlainWeights(src + 1, header - 127);
  return count >= 0 && build(count) ? size : MALFORMED;
}

/** Fills the tables of pairs from those of single codes. */
export function buildPairs(): void {
  for (let code: u32 = 0; code < 2048; code++) {
    const first = <u32>load<u8>(code, CODE_LENGTHS);
    const next = (code << first) & 2047;
    const both = first + load<u8>(next, CODE_LENGTHS);
    const fits = both <= <u32>MAX_CODE_BITS;
    store<u8>(code, select<u32>(both, first, fits), PAIR_LENGTHS);
    store<u8>(code, 1 + <u32>fits, PAIR_COUNTS);
    store<u16>(code << 1, <u32>load<u8>(code, CODE_SYMBOLS) | ((<u32>load<u8>(next, CODE_SYMBOLS)) << 8), PAIRS);
  }
}
