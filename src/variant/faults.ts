// A fault is a clause that says what is wrong with a Variant.

import { Basic, bodySizeAt, codeAt, endOf, itemAt, keyIdAt, lengthAt } from './cursor.ts';
import type { Keys } from './keys.ts';
import { scaleAt } from './scalars.ts';
import { Code, isDecimalCode, MAX_DECIMAL_DIGITS } from './types.ts';

export const MAX_VARIANT_DEPTH = 1024;

export const BOTH_FORMS = 'a shredded Variant has both a `value` and a `typed_value` that is not an object';
export const RESIDUAL_NOT_OBJECT = 'a Variant has shredded fields beside a `value` that is not an object';
export const MISSING_KEY = 'a Variant object has a key that is not in its metadata';
export const REPEATED_KEY = 'a Variant object has the same key twice';
export const SHREDDED_KEY_MISSING = 'a Variant has a shredded field whose key is not in its metadata';
export const NO_METADATA = 'a Variant has no metadata';
export const OVERLAP = "a Variant's values overlap";

/** Why `Keys.pointAt` refused this metadata. */
export function metadataFault(metadata: Uint8Array): string {
  const version = metadata[0] & 15;
  return metadata.length === 0 || version === 1
    ? "a Variant's metadata is cut short or out of order"
    : `a Variant's metadata is of version ${version}, and only version 1 is known`;
}

/** Checks one value's own type and bounds, and nothing that it contains. */
export function nodeFault(bytes: Uint8Array, at: number, limit: number): string | undefined {
  const code = codeAt(bytes, at);
  if (endOf(bytes, at, limit) < 0) {
    const isUnknown = at < limit && (bytes[at] & 3) === Basic.primitive && code > Code.uuid;
    return isUnknown ? `a Variant holds the unknown primitive type ${code}` : 'a Variant value ends early';
  }
  if (isDecimalCode(code) && scaleAt(bytes, at) > MAX_DECIMAL_DIGITS)
    return `a Variant decimal has the scale ${scaleAt(bytes, at)}, over the limit of ${MAX_DECIMAL_DIGITS}`;
  return undefined;
}

/**
 * Checks, at every depth, all that the cursor and scalar functions trust. Allocates nothing for a sound value.
 * The order of keys, repeated keys and UTF-8 are not checked.
 */
export function valueFault(bytes: Uint8Array, at: number, limit: number, keys: Keys, depth = 0): string | undefined {
  const own = nodeFault(bytes, at, limit);
  const code = codeAt(bytes, at);
  if (own || code < Code.object) return own;
  const end = endOf(bytes, at, limit);
  if (depth >= MAX_VARIANT_DEPTH) return `a Variant nests deeper than the limit of ${MAX_VARIANT_DEPTH} levels`;
  // Values that share bytes could make a few bytes stand for billions of nodes.
  let unspent = bodySizeAt(bytes, at);
  for (let index = 0, length = lengthAt(bytes, at); index < length; index++) {
    if (code === Code.object && !keys.has(keyIdAt(bytes, at, index))) return MISSING_KEY;
    const item = itemAt(bytes, at, index);
    unspent -= Math.max(endOf(bytes, item, end) - item, 0);
    const fault = unspent < 0 ? OVERLAP : valueFault(bytes, item, end, keys, depth + 1);
    if (fault) return fault;
  }
  return undefined;
}
