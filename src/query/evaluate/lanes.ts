import { type Data, DataType, type Field } from 'apache-arrow';
import { validityOf } from '../../arrow/bitmap.ts';
import { allSlots, throughDictionary } from '../../arrow/slots.ts';

/** Those slots of a column whose values are of one type. A plain column has one lane, and a Variant one for each type. */
export interface Lane {
  readonly field: Field;
  /** Never a dictionary array, but maybe the entries of one, which the next batch may share. */
  readonly entries: Data;
  /** For each slot its row of `entries`, or -1 if it is null or in another lane. Not to be changed. */
  readonly slots: Int32Array;
}

let identity: Int32Array = new Int32Array(0);

/** 0, 1, 2 and so on, shared by all callers. */
export function eachSlot(length: number): Int32Array {
  if (identity.length < length) identity = allSlots(length);
  return identity.subarray(0, length);
}

/** With `within`, only the slots that it does not mark -1. */
export function laneOf(field: Field, data: Data, within?: Int32Array): Lane {
  if (DataType.isNull(data.type)) return { field, entries: data, slots: new Int32Array(data.length).fill(-1) };
  const parts = data.dictionary?.data;
  if (!within && parts?.length === 1 && data.values instanceof Int32Array && !validityOf(data) && !validityOf(parts[0]))
    return { field, entries: parts[0], slots: data.values.subarray(0, data.length) };
  const [entries, slots] = throughDictionary(data, within ?? eachSlot(data.length));
  return { field, entries, slots };
}

/** Where a row's items or bytes start, in an array of lists, maps, text or binary. They end where the next row's start. */
export const startOf = ({ valueOffsets, stride }: Data, row: number): number =>
  valueOffsets ? valueOffsets[row] : row * stride;
