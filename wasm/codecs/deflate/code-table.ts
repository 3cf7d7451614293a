// An entry of a table is a u32. From the bottom: 8 bits for how many bits it uses, extra bits included; 4 for the
// length of its code; 4 of flags; and 15 for its value. The top bit marks a literal.

export const LITERAL: u32 = 1 << 31;
/** The code is longer than the table is wide, and the value is the index of a second table for the rest. */
export const LINK: u32 = 1 << 15;
export const END_OF_BLOCK: u32 = 1 << 14;
export const INVALID: u32 = 1 << 13;

/**
 * A length whose entry also tells the code of its distance. The value is the whole length, the length of the code
 * includes its extra bits, and the bits used are those of the whole match.
 */
export const WHOLE_MATCH: u32 = 1 << 30;

export const MAX_CODE_BITS = 15;
const MAX_SYMBOLS = 288;

/** The symbols of each code length, and how many there are. */
const BY_LENGTH = memory.data(16 * MAX_SYMBOLS * 2, 2);
/** The code of each symbol in the latest table, as a u16 that starts at its lowest bit. */
export const CODES = memory.data(MAX_SYMBOLS * 2, 2);
const COUNTS = memory.data(16 * 4, 4);

/** The entry, less its code, of a symbol that stands for `base` plus `extraBits` bits. */
export function meaning(base: u32, extraBits: u32): u32 {
  return (base << 16) | extraBits;
}

/** Sorts the symbols by length. Returns whether their codes fill the code space, or are at most one. */
function sortSymbols(lengths: usize, symbols: i32): bool {
  memory.fill(COUNTS, 0, 16 * 4);
  for (let symbol = 0; symbol < symbols; symbol++) {
    const length = <i32>load<u8>(lengths + symbol);
    const rank = load<i32>(length * 4, COUNTS);
    store<u16>((length * MAX_SYMBOLS + rank) * 2, symbol, BY_LENGTH);
    store<i32>(length * 4, rank + 1, COUNTS);
  }
  let free = 1;
  for (let length = 1; length <= MAX_CODE_BITS; length++) free = free * 2 - load<i32>(length * 4, COUNTS);
  const codes = symbols - load<i32>(COUNTS);
  return free == 0 || codes == 0 || (codes == 1 && load<i32>(COUNTS, 4) == 1);
}

/** Codes are read from their first bit, so they count up with their bits reversed. */
function nextCode(code: u32, length: i32): u32 {
  const carry: u32 = 0x80000000 >>> clz(code ^ ((1 << length) - 1));
  return (code & (carry - 1)) | carry;
}

/**
 * Builds at `table` the entries for `width` bits, followed by those of longer codes. `meanings` has a u32 for each
 * symbol and `lengths` a byte. Returns whether the lengths make a code.
 */
export function buildTable(table: usize, width: i32, lengths: usize, symbols: i32, meanings: usize): bool {
  if (!sortSymbols(lengths, symbols)) return false;
  store<u32>(table, INVALID);
  const linkedSize: u32 = 1 << (MAX_CODE_BITS - width);
  let linked: u32 = (1 << width) - linkedSize;
  let linkedPrefix = u32.MAX_VALUE;
  let code: u32 = 0;
  for (let length = 1; length <= MAX_CODE_BITS; length++) {
    // Doubling the table repeats the shorter codes for each value of the new bit.
    if (length <= width) memory.copy(table + (2 << length), table, 2 << length);
    const count = load<i32>(length * 4, COUNTS);
    for (let rank = 0; rank < count; rank++, code = nextCode(code, length)) {
      const symbol = <usize>load<u16>((length * MAX_SYMBOLS + rank) * 2, BY_LENGTH);
      const entry = load<u32>(meanings + symbol * 4);
      store<u16>(symbol * 2, code, CODES);
      if (length <= width) {
        store<u32>(table + code * 4, entry + length * 0x101);
        continue;
      }
      const prefix = code & ((1 << width) - 1);
      if (prefix != linkedPrefix) {
        linkedPrefix = prefix;
        linked += linkedSize;
        store<u32>(table + prefix * 4, LINK | meaning(linked, width));
      }
      const rest = length - width;
      for (let index = code >> width; index < linkedSize; index += 1 << rest) {
        store<u32>(table + (linked + index) * 4, entry + rest * 0x101);
      }
    }
  }
  return true;
}
