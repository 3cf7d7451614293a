// A parsed value is a tree of nodes in the work area. Nodes, with the bytes of their keys and scalars, fill it from
// the bottom; the list of keys fills it from the top.

/** The offsets of a node's u32 fields. HEADER is the first byte of a container's Variant, and 0 for a scalar. */
export const HEADER: usize = 0;
/** The size of the whole Variant value. */
export const SIZE: usize = 4;
/** A scalar's finished bytes, or a container's first child. */
export const CONTENT: usize = 8;
/** The next item or field, as they are written. */
export const NEXT: usize = 12;
export const PARENT: usize = 16;
/** shape.ts copies the 24 bytes from here to the end of PLACE. */
export const KEY: usize = 20;
export const KEY_LENGTH: usize = 24;
export const KEY_ID: usize = 28;
/** A field's place among those of its object once their keys are sorted, or REPLACED. */
export const RANK: usize = 32;
/** While the keys are sorted: an object's latest field, or 0. */
export const LAST_RANKED: usize = 36;
/** Once it is measured, in the same word: how many items or fields a container has. */
export const COUNT: usize = LAST_RANKED;
/** Twice a field's depth, plus 1 for an object's first. In the text's order, these tell which fields share an object. */
export const PLACE: usize = 40;
export const NODE_BYTES: usize = 44;

/** A key that an object repeats replaces its earlier value. */
export const REPLACED: i32 = -1;
/** The node of the whole value follows the report. */
export const REPORT_BYTES: usize = 16;

/** The two low bits of a Variant's first byte. */
export const SHORT_STRING: u32 = 1;
export const OBJECT: u32 = 2;
export const ARRAY: u32 = 3;

/** The first bytes of the scalars that are no string. A number that is kept as text has two u32 for where that lies. */
export const NULL_BYTE: u32 = 0;
export const TRUE_BYTE: u32 = 1 << 2;
export const FALSE_BYTE: u32 = 2 << 2;
export const NUMBER_TEXT: u32 = 63 << 2;

/** The first free byte of the work area. */
export let top: usize = 0;

export function setTop(address: usize): void {
  top = address;
}

/** Makes the `size` bytes at `top` the value of `node`. */
export function endScalar(node: usize, size: usize): void {
  store<u32>(node, top, CONTENT);
  store<u32>(node, size, SIZE);
  top += size;
}

/** Stores the low `width` bytes of `value`, and nothing after them. */
export function storeUnsigned(to: usize, value: u32, width: u32): void {
  store<u8>(to, value);
  for (let byte: u32 = 1; byte < width; byte++) store<u8>(to + byte, value >> (byte << 3));
}
