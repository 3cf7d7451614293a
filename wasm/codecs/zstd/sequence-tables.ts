import { ENDS_EARLY, MALFORMED } from '../../status';
import { defineSymbol, FseTable, placeTable, TABLE_BYTES } from './fse';

export const literalLengths = placeTable(memory.data(TABLE_BYTES, 16), 36, 9);
export const offsets = placeTable(memory.data(TABLE_BYTES, 16), 32, 8);
export const matchLengths = placeTable(memory.data(TABLE_BYTES, 16), 53, 9);

// The extra bits of the codes that have any, and the predefined shares, from RFC 8878, section 3.1.1.3.2.
const LITERAL_LENGTH_BITS = memory.data<u8>([1, 1, 1, 1, 2, 2, 3, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]);
const MATCH_LENGTH_BITS = memory.data<u8>([1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]);
const LITERAL_LENGTH_SHARES = memory.data<i16>([
  4, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 2, 1, 1, 1, 1, 1, -1, -1, -1, -1,
]);
const OFFSET_SHARES = memory.data<i16>([
  1, 1, 1, 1, 1, 1, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1,
]);
const MATCH_LENGTH_SHARES = memory.data<i16>([
  1, 4, 3, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
  1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, -1,
]);

const PREDEFINED: u32 = 0;
const ONE_SYMBOL: u32 = 1;
const DESCRIBED: u32 = 2;

function defineLengths(table: FseTable, shortest: u32, exactCodes: i32, extraBits: usize): void {
  for (let code = 0, base = shortest; code < table.symbols; code++) {
    const bits: u32 = code < exactCodes ? 0 : load<u8>(extraBits + code - exactCodes);
    defineSymbol(table.alphabet, code, base, bits);
    base += 1 << bits;
  }
}

defineLengths(literalLengths, 0, 16, LITERAL_LENGTH_BITS);
defineLengths(matchLengths, 3, 32, MATCH_LENGTH_BITS);
for (let code = 0; code < 32; code++) defineSymbol(offsets.alphabet, code, 1 << code, code);

export function forgetTables(): void {
  literalLengths.accuracy = -1;
  offsets.accuracy = -1;
  matchLengths.accuracy = -1;
}

function readTable(table: FseTable, mode: u32, src: usize, srcEnd: usize): i32 {
  if (mode == DESCRIBED) return table.read(src, srcEnd);
  if (mode == ONE_SYMBOL) {
    if (src >= srcEnd) return ENDS_EARLY;
    if (<i32>load<u8>(src) >= table.symbols) return MALFORMED;
    table.repeat(load<u8>(src));
    return 1;
  }
  if (mode != PREDEFINED) return table.accuracy < 0 ? MALFORMED : 0;
  if (table == offsets) table.build(OFFSET_SHARES, 29, 5);
  else table.build(table == matchLengths ? MATCH_LENGTH_SHARES : LITERAL_LENGTH_SHARES, table.symbols, 6);
  return 0;
}

/** Reads the byte of modes and the three tables that follow it. Returns the bytes read. */
export function readTables(src: usize, srcEnd: usize): i32 {
  if (src >= srcEnd) return ENDS_EARLY;
  const modes = <u32>load<u8>(src);
  if (modes & 3) return MALFORMED;
  let size = 1;
  for (let shift: u32 = 6; shift > 0; shift -= 2) {
    const table = shift == 6 ? literalLengths : shift == 4 ? offsets : matchLengths;
    const tableSize = readTable(table, (modes >> shift) & 3, src + size, srcEnd);
    if (tableSize < 0) return tableSize;
    size += tableSize;
  }
  return size;
}
