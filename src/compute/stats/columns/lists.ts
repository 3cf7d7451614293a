import { type Data, DataType, type Field, Float64, Int32, Precision } from 'apache-arrow';
import { makeArray } from '../../../arrow/array.ts';
import { getBit, validityOf } from '../../../arrow/bitmap.ts';
import { halfToNumber } from '../../../arrow/half.ts';
import { offsetsOf } from '../../../arrow/offsets.ts';
import { allIndices, validIndices, validityOfIndices, withoutDictionary } from '../../../arrow/take-indices.ts';
import { valuesType } from '../../../paths/field.ts';
import type { Workspace } from '../workspace.ts';

export function isList(field: Field): boolean {
  const type = valuesType(field);
  return DataType.isList(type) || DataType.isFixedSizeList(type) || DataType.isMap(type);
}

export const isVector = (field: Field): boolean =>
  isList(field) && DataType.isFloat(valuesType(valuesType(field).children[0]));

export function lengthsOf(list: Data): Data {
  const offsets = offsetsOf(list);
  const lengths = new Int32Array(list.length);
  for (let row = 0; row < lengths.length; row++) lengths[row] = offsets[row + 1] - offsets[row];
  return makeArray({
    type: new Int32(),
    offset: list.offset,
    length: list.length,
    nullCount: list.nullCount,
    validity: list.nullBitmap,
    values: lengths,
  });
}

/** A vector that is null, or holds a null, has no norm. */
export function normsOf({ wasm, scratch }: Workspace, list: Data): Data {
  const { length } = list;
  const offsets = offsetsOf(list);
  const items = withoutDictionary(list.children[0]);
  const stored = items.values.subarray(0, offsets[length]);
  const isHalf = DataType.isFloat(items.type) && items.type.precision === Precision.HALF;
  const floats = isHalf ? new Float32Array(stored).map(halfToNumber) : stored;
  const out = scratch.derived.reserve(8 * length);
  wasm.kernels.vectorNorms(
    scratch.values.load(floats),
    floats.BYTES_PER_ELEMENT,
    scratch.offsets.load(offsets),
    length,
    out,
  );
  const norms = new Float64Array(wasm.copyOut(out, 8 * length).buffer);

  const indices = validIndices(list, allIndices(length));
  const itemValidity = validityOf(items);
  for (let row = 0; itemValidity && row < length; row++) {
    for (let item = offsets[row]; item < offsets[row + 1]; item++)
      if (!getBit(itemValidity, items.offset + item)) indices[row] = -1;
  }
  const [validity, nulls] = validityOfIndices(indices);
  return makeArray({ type: new Float64(), length, nullCount: nulls, validity, values: norms });
}
