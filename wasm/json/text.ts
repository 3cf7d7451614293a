// Where the parser is in its text.

export let cursor: usize = 0;
export let textEnd: usize = 0;

export function openText(src: usize, end: usize): void {
  cursor = src;
  textEnd = end;
}

export function moveTo(address: usize): void {
  cursor = address;
}

/** The byte at `address`, or 0 past the end. */
export function byteAt(address: usize): u32 {
  return address < textEnd ? load<u8>(address) : 0;
}

export function isSpace(byte: u32): bool {
  return byte == 0x20 || byte == 0x0a || byte == 0x0d || byte == 0x09;
}

/** Moves to the next byte that is not white space, and returns it. */
export function peekToken(): u32 {
  let byte = inline.always(byteAt(cursor));
  while (byte <= 0x20 && inline.always(isSpace(byte))) byte = inline.always(byteAt(++cursor));
  return byte;
}

/** Moves past `word`, which is `length` little-endian bytes, if it comes next. */
export function takeWord(word: u64, length: usize): bool {
  if (cursor + length > textEnd || (load<u64>(cursor) ^ word) << (64 - 8 * <u64>length) != 0) return false;
  cursor += length;
  return true;
}

export const QUOTE: u32 = 0x22;
export const COMMA: u32 = 0x2c;
export const BACKSLASH: u32 = 0x5c;
export const OPEN_ARRAY: u32 = 0x5b;
export const CLOSE_ARRAY: u32 = 0x5d;
export const OPEN_OBJECT: u32 = 0x7b;
export const CLOSE_OBJECT: u32 = 0x7d;
