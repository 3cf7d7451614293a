// Slots pick rows of an array: each is a row number, or -1 for a null.

import { Data, DataType } from 'apache-arrow';
import { getBit, newBitmap, validityOf } from './bitmap.ts';
import { concat } from './concat.ts';
import { take } from './take.ts';

export function allSlots(length: number): Int32Array {
  const slots = new Int32Array(length);
  for (let row = 0; row < length; row++) slots[row] = row;
  return slots;
}

export function isValidAt(data: Data, row: number): boolean {
  const validity = validityOf(data);
  return !validity || getBit(validity, data.offset + row) === 1;
}

/** `slots`, with -1 wherever `data` is null. */
export function validSlots(data: Data, slots: Int32Array): Int32Array {
  const validity = validityOf(data);
  if (!validity) return slots;
  const valid = slots.slice();
  for (let i = 0; i < valid.length; i++) if (valid[i] >= 0 && !getBit(validity, data.offset + valid[i])) valid[i] = -1;
  return valid;
}

/** An array that is not a dictionary, and the slots that pick from it what `slots` picks from `data`. */
export function throughDictionary(data: Data, slots: Int32Array): [Data, Int32Array] {
  const valid = validSlots(data, slots);
  if (!data.dictionary) return [data, valid];
  const parts = data.dictionary.data;
  const entries = parts.length === 1 ? parts[0] : concat([...parts]);
  const picked = new Int32Array(valid.length);
  for (let i = 0; i < valid.length; i++) picked[i] = valid[i] < 0 ? -1 : Number(data.values[valid[i]]);
  return [entries, validSlots(entries, picked)];
}

/** `data`, or its values if it is a dictionary array. */
export const withoutDictionary = (data: Data): Data =>
  data.dictionary ? take(...throughDictionary(data, allSlots(data.length))) : data;

/** The bitmap of slots that are not null, to be read from `offset`, and how many are null. */
export function slotValidity(slots: Int32Array, offset = 0): [Uint8Array, number] {
  const validity = newBitmap(offset + slots.length);
  let nulls = 0;
  for (let i = 0, bit = offset; i < slots.length; i++, bit++) {
    if (slots[i] < 0) nulls++;
    else validity[bit >>> 3] |= 1 << (bit & 7);
  }
  return [validity, nulls];
}

/** As `take`, but where no row moves, the result shares the buffers of `data`. */
export function pick(data: Data, slots: Int32Array): Data {
  const { type, offset, length } = data;
  let staysPut = slots.length === length && !DataType.isUnion(type) && !DataType.isNull(type);
  for (let i = 0; staysPut && i < length; i++) staysPut = slots[i] === i || slots[i] < 0;
  if (!staysPut) return take(data, slots);
  if (!slots.includes(-1)) return data;
  const [validity, nulls] = slotValidity(validSlots(data, slots), offset);
  return new Data(
    type,
    offset,
    length,
    nulls,
    [data.valueOffsets, data.values, validity],
    data.children,
    data.dictionary,
  );
}
