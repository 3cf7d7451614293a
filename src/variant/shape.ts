// How a Variant is laid out in Arrow: groups of `value` and `typed_value`, found by name.

import { type Data, DataType, DateUnit, type Field, Precision, TimeUnit } from 'apache-arrow';
import { entryType } from '../arrow/fields.ts';
import { isValidAt } from '../arrow/take-indices.ts';
import { METADATA, TYPED, VALUE } from '../arrow/variant-field.ts';
import { corrupt, unsupported } from '../errors.ts';
import { typeLabel } from '../values/type-label.ts';
import { Code, decimalCode, MAX_DECIMAL_DIGITS } from './types.ts';

/** The position of a struct's child, or -1. */
export const positionOf = (type: DataType, name: string): number =>
  type.children.findIndex((child) => child.name === name);

export const childOf = (group: Data, name: string): Data | undefined => group.children[positionOf(group.type, name)];

/** The array that holds a row's value, which for a dictionary is another, and its row there; undefined for a null. */
export function entryAt(data: Data | undefined, row: number): [Data, number] | undefined {
  if (!data || !isValidAt(data, row)) return undefined;
  if (!data.dictionary) return [data, row];
  let index = Number(data.values[row]);
  for (const part of data.dictionary.data) {
    if (index < part.length) return entryAt(part, index);
    index -= part.length;
  }
  return undefined;
}

/** A row of a binary array; undefined for a null. */
export function bytesAt(binaries: Data | undefined, row: number): Uint8Array | undefined {
  const [data, at = 0] = entryAt(binaries, row) ?? [];
  return data?.values.subarray(data.valueOffsets[at], data.valueOffsets[at + 1]);
}

/** The `Code` of the values in a `typed_value` of this type, with `Code.true` for booleans; -1 if Variant has none. */
export function typedCode(stored: DataType): number {
  const type = entryType(stored);
  if (DataType.isStruct(type)) return Code.object;
  if (DataType.isList(type)) return Code.array;
  if (DataType.isBool(type)) return Code.true;
  if (DataType.isUtf8(type)) return Code.string;
  if (DataType.isBinary(type)) return Code.binary;
  if (DataType.isInt(type) && type.isSigned) return Code.int8 + Math.log2(type.bitWidth / 8);
  if (DataType.isFloat(type) && type.precision === Precision.SINGLE) return Code.float;
  if (DataType.isFloat(type) && type.precision === Precision.DOUBLE) return Code.double;
  if (DataType.isDate(type) && type.unit === DateUnit.DAY) return Code.date;
  if (DataType.isTime(type) && type.unit === TimeUnit.MICROSECOND) return Code.time;
  if (DataType.isFixedSizeBinary(type) && type.byteWidth === 16) return Code.uuid;
  if (DataType.isTimestamp(type) && type.unit >= TimeUnit.MICROSECOND)
    return (type.unit === TimeUnit.MICROSECOND ? Code.timestamp : Code.timestamp_nanos) + (type.timezone ? 0 : 1);
  if (!DataType.isDecimal(type) || type.bitWidth > 128 || type.scale < 0) return -1;
  return Math.max(type.precision, type.scale) > MAX_DECIMAL_DIGITS ? -1 : decimalCode(type.precision);
}

/** Throws unless `type` is that of a Variant, shredded or not. */
export function checkVariantType(type: DataType): void {
  const metadata = DataType.isStruct(type) ? type.children[positionOf(type, METADATA)] : undefined;
  if (!metadata || typedCode(metadata.type) !== Code.binary) throw corrupt('a Variant has no binary `metadata`');
  checkGroup(type);
}

function checkGroup(type: DataType): void {
  const [value, typed] = DataType.isStruct(type)
    ? [VALUE, TYPED].map((name) => type.children[positionOf(type, name)])
    : [];
  if (!value && !typed) throw corrupt('part of a Variant has neither a `value` nor a `typed_value`');
  if (value && typedCode(value.type) !== Code.binary) throw corrupt("a Variant's `value` is not binary");
  if (!typed) return;
  if (typedCode(typed.type) < 0)
    throw unsupported(`a Variant is shredded as ${typeLabel(typed)}, which is not a Variant type`);
  const fields: Field[] = typed.type.children ?? [];
  if (new Set(fields.map(({ name }) => name)).size < fields.length)
    throw corrupt('a Variant shreds the same key twice');
  for (const field of fields) checkGroup(field.type);
}
