// Arrow arrays as this reader makes them: compact, and with an offset of 0.

import { type Data, DataType } from 'apache-arrow';
import { type ArrayParts, makeArray, withParts } from '../../arrow/array.ts';
import { isBytes } from '../../arrow/fields.ts';

/** The bytes of one value, where all are equally wide; a boolean counts as one. */
export function fixedBytes(type: DataType): number | undefined {
  if (DataType.isFixedSizeList(type)) {
    const item = fixedBytes(type.valueType);
    return item === undefined ? undefined : item * type.listSize;
  }
  if (DataType.isBool(type)) return 1;
  if (DataType.isFixedSizeBinary(type)) return type.byteWidth;
  if (DataType.isDecimal(type)) return type.bitWidth / 8;
  if (type.children || isBytes(type) || DataType.isNull(type) || DataType.isDictionary(type)) return undefined;
  return type.ArrayType.BYTES_PER_ELEMENT;
}

/** The bytes that a row takes even when it is null. */
export function slotBytes(type: DataType): number {
  if (DataType.isStruct(type)) return type.children.reduce((sum, child) => sum + slotBytes(child.type), 0);
  return DataType.isFixedSizeList(type) ? type.listSize * slotBytes(type.valueType) : (fixedBytes(type) ?? 4);
}

/** About the bytes that the rows from `start` to `end` take. */
export function bytesOf(data: Data, start = 0, end = data.length): number {
  const { type, valueOffsets: offsets, children, stride } = data;
  if (DataType.isStruct(type)) return children.reduce((sum, child) => sum + bytesOf(child, start, end), 0);
  if (!offsets) return (end - start) * (children[0] ? stride * slotBytes(children[0].type) : slotBytes(type));
  const [first, last] = [offsets[start], offsets[end]];
  return 4 * (end - start) + (children[0] ? bytesOf(children[0], first, last) : last - first);
}

/** `values` are in a buffer of their own, which is viewed as the type's. */
export function arrayOf(type: DataType, length: number, parts: Omit<ArrayParts<DataType>, 'type' | 'length'>): Data {
  if (DataType.isNull(type)) return makeArray({ type, length, nullCount: length });
  const { validity, offsets, values, children, dictionary } = parts;
  const { ArrayType } = DataType.isDictionary(type) ? type.indices : type;
  const typed = values && (values instanceof ArrayType ? values : new ArrayType(values.buffer));
  return makeArray({ type, length, validity, offsets, values: typed, children, dictionary });
}

/** The nulls are counted anew, when they are first asked for. */
export const withValidity = (data: Data, validity: Uint8Array | undefined): Data =>
  DataType.isNull(data.type) ? data : withParts(data, { validity, nullCount: undefined });
