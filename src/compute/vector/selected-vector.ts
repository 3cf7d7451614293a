import { type Data, DataType, type Field } from 'apache-arrow';
import { validityOf } from '../../arrow/bitmap.ts';
import { allIndices, throughDictionary } from '../../arrow/take-indices.ts';

/** A vector with a selection: the rows of a column that have one type. A Variant has one for each of its types. */
export interface SelectedVector {
  readonly field: Field;
  /** Never a dictionary array, but maybe the entries of one, which the next batch may share. */
  readonly entries: Data;
  /** For each row its position in `entries`, or -1 if it is null or in another vector. Not to be changed. */
  readonly indices: Int32Array;
}

let identity: Int32Array = new Int32Array(0);

/** 0, 1, 2 and so on, shared by all callers. */
export function identityIndices(length: number): Int32Array {
  if (identity.length < length) identity = allIndices(length);
  return identity.subarray(0, length);
}

/** With `within`, only the indices that it does not mark -1. */
export function vectorOf(field: Field, data: Data, within?: Int32Array): SelectedVector {
  if (DataType.isNull(data.type)) return { field, entries: data, indices: new Int32Array(data.length).fill(-1) };
  const parts = data.dictionary?.data;
  if (!within && parts?.length === 1 && data.values instanceof Int32Array && !validityOf(data) && !validityOf(parts[0]))
    return { field, entries: parts[0], indices: data.values.subarray(0, data.length) };
  const [entries, indices] = throughDictionary(data, within ?? identityIndices(data.length));
  return { field, entries, indices };
}
