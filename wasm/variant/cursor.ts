// Moves about Variant values that `locateValues` has checked. A value is named by its address.

export const NULL: u32 = 0;
export const TRUE: u32 = 1;
export const FALSE: u32 = 2;
const INT8: u32 = 3;
const INT64: u32 = 6;
export const DECIMAL4: u32 = 8;
export const DECIMAL16: u32 = 10;
const BINARY: u32 = 15;
export const STRING: u32 = 16;
export const UUID: u32 = 20;
// Not a primitive type id: it follows them, as in src/variant/types.ts.
export const OBJECT: u32 = 21;

// The low two bits of a value's first byte.
export const BASIC_PRIMITIVE: u32 = 0;
export const BASIC_SHORT_STRING: u32 = 1;
export const BASIC_OBJECT: u32 = 2;
export const BASIC_ARRAY: u32 = 3;

const PAYLOAD_BYTES = memory.data<u8>([0, 0, 0, 1, 2, 4, 8, 8, 5, 9, 17, 4, 8, 8, 4, 4, 4, 8, 8, 8, 16]);

export function payloadBytes(code: u32): u32 {
  return load<u8>(PAYLOAD_BYTES + code);
}

export function isInteger(code: u32): bool {
  return code - INT8 <= INT64 - INT8;
}

export function isDecimal(code: u32): bool {
  return code - DECIMAL4 <= DECIMAL16 - DECIMAL4;
}

export function hasLength(code: u32): bool {
  return code == BINARY || code == STRING;
}

/** A little-endian integer of 1 to 4 bytes. */
export function uintAt(at: usize, width: u32): u32 {
  return load<u32>(at) & (u32.MAX_VALUE >> (32 - 8 * width));
}

export function codeAt(at: usize): u32 {
  const header: u32 = load<u8>(at);
  const basic = header & 3;
  if (basic == BASIC_PRIMITIVE) return header >> 2;
  return basic == BASIC_SHORT_STRING ? STRING : OBJECT + basic - BASIC_OBJECT;
}

export function countWidth(header: u32): u32 {
  return header & ((header & 3) == BASIC_OBJECT ? 0x40 : 0x10) ? 4 : 1;
}

export function idWidth(header: u32): u32 {
  return (header & 3) == BASIC_OBJECT ? ((header >> 4) & 3) + 1 : 0;
}

export function offsetWidth(header: u32): u32 {
  return ((header >> 2) & 3) + 1;
}

/** How many fields or items an object or array has. */
export function lengthAt(at: usize): u32 {
  return uintAt(at + 1, countWidth(load<u8>(at)));
}

/** Where a field's value or an item starts. One past the last gives the container's end. */
export function itemAt(at: usize, index: u32): usize {
  const header: u32 = load<u8>(at);
  const length = inline.always(lengthAt(at));
  const width = offsetWidth(header);
  const offsets = at + 1 + countWidth(header) + length * idWidth(header);
  return offsets + (length + 1) * width + uintAt(offsets + index * width, width);
}

export function keyIdAt(at: usize, index: u32): u32 {
  const header: u32 = load<u8>(at);
  return uintAt(at + 1 + countWidth(header) + index * idWidth(header), idWidth(header));
}

export function sizeAt(at: usize): u32 {
  const header: u32 = load<u8>(at);
  const code = header >> 2;
  if ((header & 3) == BASIC_SHORT_STRING) return 1 + code;
  if ((header & 3) != BASIC_PRIMITIVE) return <u32>(itemAt(at, lengthAt(at)) - at);
  return 1 + payloadBytes(code) + (hasLength(code) ? load<u32>(at, 1) : 0);
}
