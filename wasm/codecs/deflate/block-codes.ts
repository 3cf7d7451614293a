import { buildTable, END_OF_BLOCK, INVALID, LITERAL, MAX_CODE_BITS, meaning } from './code-table';
import { isPastEnd, peekBits, readBits } from './input';

export const SYMBOL_BITS = 11;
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

function buildTables(symbols: i32, distances: i32): bool {
  return (
    buildTable(SYMBOL_TABLE, SYMBOL_BITS, LENGTHS, symbols, SYMBOL_MEANINGS) &&
    buildTable(DISTANCE_TABLE, DISTANCE_BITS, LENGTHS + symbols, distances, DISTANCE_MEANINGS)
  );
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
