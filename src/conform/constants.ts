// Values that a file does not store: those of its partition, and the defaults of fields that were added since.

import { type Data, DataType } from 'apache-arrow';
import { makeArray } from '../arrow/array.ts';
import { newBitmap } from '../arrow/bitmap.ts';
import { concat } from '../arrow/concat.ts';
import { isBytes } from '../arrow/fields.ts';
import { nullsOf } from '../arrow/nulls.ts';
import { evenOffsets } from '../arrow/offsets.ts';
import { take } from '../arrow/take.ts';
import type { Scalar } from '../table/zone-maps.ts';

/** A struct has its fields by name, a list or a map has its items, and undefined is null. */
export type Constant = Scalar | undefined | ReadonlyMap<string, Constant> | readonly Constant[];

/** `length` rows of one value. */
export function repeated(type: DataType, value: Constant, length: number): Data {
  if (value === undefined) return nullsOf(type, length);
  if (value instanceof Map) {
    const children = type.children.map((child) => repeated(child.type, value.get(child.name), length));
    return makeArray({ type, length, children });
  }
  if (Array.isArray(value)) {
    const [{ type: itemType }] = type.children;
    const items = concat([nullsOf(itemType, 0), ...value.map((item) => repeated(itemType, item, 1))]);
    const list = makeArray({ type, length: 1, offsets: Int32Array.of(0, value.length), children: [items] });
    return take(list, new Int32Array(length));
  }
  if (typeof value === 'boolean') return makeArray({ type, length, values: newBitmap(length).fill(value ? 0xff : 0) });
  const one = value instanceof Uint8Array ? value : bytesOf(type, value as number | bigint);
  const bytes = new Uint8Array(length * one.length);
  if (length > 0) bytes.set(one);
  for (let filled = one.length; filled < bytes.length; filled *= 2) bytes.copyWithin(filled, 0, filled);
  const offsets = isBytes(type) ? evenOffsets(length, one.length) : undefined;
  return makeArray({ type, length, offsets, values: new type.ArrayType(bytes.buffer) });
}

function bytesOf(type: DataType, value: number | bigint): Uint8Array {
  if (typeof value === 'number') return new Uint8Array(type.ArrayType.of(value).buffer);
  const length = DataType.isDecimal(type) ? type.bitWidth / 8 : type.ArrayType.BYTES_PER_ELEMENT;
  return Uint8Array.from({ length }, (_, i) => Number(BigInt.asUintN(8, value >> BigInt(8 * i))));
}
