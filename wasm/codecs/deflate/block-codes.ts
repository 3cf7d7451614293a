import {
  buildTable,
  CODES,
  END_OF_BLOCK,
  INVALID,
  LINK,
  LITERAL,
  MAX_CODE_BITS,
  meaning,
  WHOLE_MATCH,
} from './code-table';
import { isPastEnd, peekBits, readBits } from './input';

export const SYMBOL_BITS: u32 = 11;
export const DISTANCE_BITS = 9;
// A full code has at least two symbols behind each link.
export const SYMBOL_TABLE = memory.data(4 * ((1 << SYMBOL_BITS) + (144 << (MAX_CODE_BITS - SYMBOL_BITS))), 16);
export const DISTANCE_TABLE = memory.data(4 * ((1 << DISTANCE_BITS) + (16 << (MAX_CODE_BITS - DISTANCE_BITS))), 16);
const LENGTH_TABLE = memory.data(4 << 7, 16);

const SYMBOL_MEANINGS = memory.data(4 * 288, 4);
const DISTANCE_MEANINGS = memory.data(4 * 32, 4);
/** The code lengths of both alphabets, with room for a run that goes too far. */
const LENGTHS = memory.data(288 + 32 + 138);
const LENGTH_ORDER = memory.data<u8>([16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]);

function defineMeanings(): void {
  for (let byte: u32 = 0; byte < 256; byte++) store<u32>(SYMBOL_MEANINGS + byte * 4, LITERAL | meaning(byte, 0));
  store<u32>(SYMBOL_MEANINGS + 256 * 4, END_OF_BLOCK);
  for (let code = 0, base = 3; code < 31; code++) {
    const extraBits = max((code >> 2) - 1, 0);
    const entry = code < 28 ? meaning(base, extraBits) : code == 28 ? meaning(258, 0) : INVALID;
    store<u32>(SYMBOL_MEANINGS + (257 + code) * 4, entry);
    base += 1 << extraBits;
  }
  for (let code = 0, base = 1; code < 32; code++) {
    const extraBits = max((code >> 1) - 1, 0);
    store<u32>(DISTANCE_MEANINGS + code * 4, code < 30 ? meaning(base, extraBits) : INVALID);
    base += 1 << extraBits;
  }
}
defineMeanings();

let holdsFixedCodes = false;

/** Marks the entries of a length's code that have room for its extra bits and the code of its distance. */
function markWholeMatches(code: u32, codeBits: u32): void {
  const entry = load<u32>(code * 4, SYMBOL_TABLE);
  const lengthBits = entry & 255;
  if (entry & INVALID || lengthBits >= SYMBOL_BITS) return;
  for (let index = code; index < 1 << SYMBOL_BITS; index += 1 << codeBits) {
    const distance = load<u32>(((index >> lengthBits) & ((1 << DISTANCE_BITS) - 1)) * 4, DISTANCE_TABLE);
    if (distance & (LINK | INVALID) || lengthBits + ((distance >> 8) & 15) > SYMBOL_BITS) continue;
    const length = (entry >> 16) + ((index & ((1 << lengthBits) - 1)) >> codeBits);
    store<u32>(index * 4, WHOLE_MATCH | (meaning(length, distance & 255) + lengthBits * 0x101), SYMBOL_TABLE);
  }
}

function buildTables(symbols: u32, distances: u32): bool {
  if (!buildTable(DISTANCE_TABLE, DISTANCE_BITS, LENGTHS + symbols, distances, DISTANCE_MEANINGS)) return false;
  if (!buildTable(SYMBOL_TABLE, SYMBOL_BITS, LENGTHS, symbols, SYMBOL_MEANINGS)) return false;
  for (let symbol: u32 = 257; symbol < symbols; symbol++) {
    const codeBits = <u32>load<u8>(LENGTHS + symbol);
    if (codeBits != 0 && codeBits < SYMBOL_BITS) markWholeMatches(load<u16>(symbol * 2, CODES), codeBits);
  }
  return true;
}

export function loadFixedCodes(): void {
  if (holdsFixedCodes) return;
  memory.fill(LENGTHS, 8, 288);
  memory.fill(LENGTHS + 144, 9, 112);
  memory.fill(LENGTHS + 256, 7, 24);
  memory.fill(LENGTHS + 288, 5, 32);
  holdsFixedCodes = buildTables(288, 32);
}

/** Reads `count` code lengths, which have a code of their own. */
function readLengths(count: u32): bool {
  let done: u32 = 0;
  while (done < count) {
    const entry = load<u32>((peekBits() & 127) << 2, LENGTH_TABLE);
    if (entry & INVALID || isPastEnd()) return false;
    readBits(entry & 255);
    const symbol = <u8>(entry >> 16);
    if (symbol < 16) {
      store<u8>(LENGTHS + done++, symbol);
      continue;
    }
    if (symbol == 16 && done == 0) return false;
    const run = symbol == 18 ? 11 + readBits(7) : 3 + readBits(symbol - 14);
    memory.fill(LENGTHS + done, symbol == 16 ? load<u8>(LENGTHS + done - 1) : 0, run);
    done += run;
  }
  return done == count;
}

/** Reads the codes at the start of a dynamic block. Returns whether they are sound. */
export function readCodes(): bool {
  holdsFixedCodes = false;
  const symbols = 257 + readBits(5);
  const distances = 1 + readBits(5);
  const stated: u32 = 4 + readBits(4);
  for (let index: u32 = 0; index < 19; index++) {
    store<u8>(LENGTHS + load<u8>(LENGTH_ORDER + index), index < stated ? readBits(3) : 0);
  }
  return (
    buildTable(LENGTH_TABLE, 7, LENGTHS, 19, SYMBOL_MEANINGS) &&
    readLengths(symbols + distances) &&
    buildTables(symbols, distances)
  );
}
