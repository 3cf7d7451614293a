// Unshredding. Each kernel joins a group's `values` and `typed` slots into a binary array, in which a missing value
// is empty. `typed` holds the address of the row's metadata where `typed_value` is not null.
// Each returns the bytes written, or MALFORMED for a row that has both forms and may not.
// The caller sizes `out`, by the bounds in src/variant/unshred.ts, and sets the first of `offsets` to 0.

import { bitAt } from '../bits/bytes';
import { copyLoosely } from '../bits/copy';
import { BAD_INDEX, MALFORMED } from '../status';
import { copyField, ENTRY_BYTES, setEntry, sortEntries, writeArray, writeObject } from './containers';
import {
  BASIC_SHORT_STRING,
  codeAt,
  DECIMAL4,
  DECIMAL16,
  FALSE,
  hasLength,
  isDecimal,
  lengthAt,
  NULL,
  OBJECT,
  payloadBytes,
  STRING,
  sizeAt,
  TRUE,
} from './cursor';
import { compareNames, findKey, isKey, keyCount, nameOf } from './keys';
import { setSlot, slotAt } from './slots';

const LONGEST_SHORT_STRING: u32 = 63;

/** For a row with no `typed_value`. Where `required` has a slot, a missing value becomes a Variant null. */
function writeUntyped(out: usize, values: usize, required: usize, row: u32): usize {
  const value = slotAt(values, row);
  if (value) {
    const size = sizeAt(value);
    copyLoosely(out, value, size);
    return out + size;
  }
  store<u8>(out, NULL);
  return out + usize(required != 0 && slotAt(required, row) != 0);
}

function writeBytes(out: usize, code: u32, start: usize, length: u32): usize {
  const isShort = code == STRING && length <= LONGEST_SHORT_STRING;
  store<u8>(out, isShort ? (length << 2) | BASIC_SHORT_STRING : code << 2);
  store<u32>(out, length, 1);
  out += isShort ? 1 : 5;
  inline.always(copyLoosely(out, start, length));
  return out + length;
}

/** A value with more digits than its column declares gets a wider type, rather than losing them. */
function writeDecimal(out: usize, code: u32, scale: u32, digits: usize): usize {
  const low = load<i64>(digits);
  if (load<i64>(digits, 8) != low >> 63) code = DECIMAL16;
  else if (code == DECIMAL4 && low != <i64>(<i32>low)) code++;
  store<u8>(out, code << 2);
  store<u8>(out, scale, 1);
  v128.store(out, v128.load(digits), 2);
  return out + 1 + payloadBytes(code);
}

/** `data` and `dataOffsets` are the buffers of `typed_value`. `detail` is a decimal's scale or a bitmap's first bit. */
export function joinPrimitives(
  values: usize,
  typed: usize,
  required: usize,
  count: u32,
  code: u32,
  detail: u32,
  dataOffsets: usize,
  data: usize,
  offsets: usize,
  out: usize,
): i32 {
  const width = payloadBytes(code);
  let at = out;
  for (let row: u32 = 0; row < count; row++) {
    if (!slotAt(typed, row)) at = writeUntyped(at, values, required, row);
    else if (slotAt(values, row)) return MALFORMED;
    else if (hasLength(code)) {
      const start = slotAt(dataOffsets, row);
      at = inline.always(writeBytes(at, code, data + start, <u32>(slotAt(dataOffsets, row + 1) - start)));
    } else if (isDecimal(code)) at = writeDecimal(at, code, detail, data + (row << 4));
    else if (code == TRUE) store<u8>(at++, (bitAt(data, detail + row) ? TRUE : FALSE) << 2);
    else {
      store<u8>(at, code << 2);
      v128.store(at, v128.load(data + row * width), 1);
      at += 1 + width;
    }
    setSlot(offsets, row + 1, at - out);
  }
  return <i32>(at - out);
}

/** `itemOffsets` and `items` are the list's items, already joined. */
export function joinArrays(
  values: usize,
  typed: usize,
  required: usize,
  count: u32,
  listOffsets: usize,
  itemOffsets: usize,
  items: usize,
  offsets: usize,
  out: usize,
): i32 {
  let at = out;
  for (let row: u32 = 0; row < count; row++) {
    if (!slotAt(typed, row)) at = writeUntyped(at, values, required, row);
    else if (slotAt(values, row)) return MALFORMED;
    else at = writeArray(at, itemOffsets, items, <u32>slotAt(listOffsets, row), <u32>slotAt(listOffsets, row + 1));
    setSlot(offsets, row + 1, at - out);
  }
  return <i32>(at - out);
}

/** A shredded field: its `Name`, the offsets and bytes of its joined values, and the id that its key last had. */
const FIELD_BYTES: u32 = 20;

/** Writes an entry for each field of `object`, in the order of their names, and returns their end. */
function listFields(keys: usize, object: usize, out: usize): usize {
  let end = out;
  for (let i: u32 = 0, length = lengthAt(object); i < length; i++, end += ENTRY_BYTES) copyField(end, object, i);
  sortEntries(keys, out, end);
  return end;
}

/** Writes the entries of one row's object, and returns their end; 0 if a key is not in the metadata. */
function mergeFields(
  keys: usize,
  row: u32,
  fields: usize,
  fieldCount: u32,
  rest: usize,
  restEnd: usize,
  out: usize,
): usize {
  const knownKeys = inline.always(keyCount(keys));
  for (let field = fields; field < fields + fieldCount * FIELD_BYTES; field += FIELD_BYTES) {
    const name = load<u64>(field);
    for (; rest < restEnd; rest += ENTRY_BYTES) {
      const order = compareNames(inline.always(nameOf(keys, load<u32>(rest))), name);
      if (order > 0) break;
      // A shredded key has no business in `value`. Readers of its column alone do not see it, so neither do we.
      if (order == 0) continue;
      v128.store(out, v128.load(rest));
      out += ENTRY_BYTES;
    }
    const start = slotAt(load<u32>(field, 8), row);
    const size = <u32>(slotAt(load<u32>(field, 8), row + 1) - start);
    if (size == 0) continue;
    let id = load<i32>(field, 16);
    if (<u32>id >= knownKeys || !inline.always(isKey(keys, id, name))) {
      id = findKey(keys, name);
      if (id < 0) return 0;
      store<i32>(field, id, 16);
    }
    setEntry(out, id, load<u32>(field, 12) + start, size);
    out += ENTRY_BYTES;
  }
  if (rest < restEnd) memory.copy(out, rest, restEnd - rest);
  return out + restEnd - rest;
}

/**
 * `fields` are in the order of their names. `scratch` has room for an entry for each of them, and two for each field
 * of the largest of `values`. Returns BAD_INDEX if a shredded key is not in its row's metadata.
 */
export function joinObjects(
  values: usize,
  typed: usize,
  required: usize,
  count: u32,
  fields: usize,
  fieldCount: u32,
  scratch: usize,
  offsets: usize,
  out: usize,
): i32 {
  let at = out;
  for (let row: u32 = 0; row < count; row++) {
    const keys = slotAt(typed, row);
    if (keys) {
      const value = slotAt(values, row);
      if (value && codeAt(value) != OBJECT) return MALFORMED;
      const entries = value ? inline.always(listFields(keys, value, scratch)) : scratch;
      const end = mergeFields(keys, row, fields, fieldCount, scratch, entries, entries);
      if (!end) return BAD_INDEX;
      at = writeObject(at, entries, end);
    } else at = writeUntyped(at, values, required, row);
    setSlot(offsets, row + 1, at - out);
  }
  return <i32>(at - out);
}
