// Single values, as defaults in JSON, as bounds in bytes, and as partition values in Avro.
// https://iceberg.apache.org/spec/#appendix-d-single-value-serialization

import { DataType, type Field } from 'apache-arrow';
import { Extension, extensionOf } from '../../arrow/extension.ts';
import { ParquetKey } from '../../arrow/parquet-metadata.ts';
import { isVariant } from '../../arrow/variant-field.ts';
import type { Constant } from '../../conform/constants.ts';
import { corrupt } from '../../errors.ts';
import { utf8 } from '../../io/utf8.ts';
import type { Scalar } from '../../table/zone-maps.ts';
import { DAY } from '../../values/calendar.ts';
import { typeLabel } from '../../values/type-label.ts';
import type { Column } from '../lake/columns.ts';
import { memberOf } from '../lake/json.ts';
import { fitted, nanosIn, parseScalar } from '../lake/scalars.ts';
import { bigEndian } from './avro/decode.ts';

const isBytes = (type: DataType): boolean => DataType.isBinary(type) || DataType.isFixedSizeBinary(type);
const isInteger = (type: DataType): boolean =>
  DataType.isInt(type) || DataType.isDate(type) || DataType.isTime(type) || DataType.isTimestamp(type);

/** `bytes`, unless the type has another width. */
const ofWidth = (bytes: Uint8Array, type: DataType): Uint8Array | undefined =>
  DataType.isFixedSizeBinary(type) && type.byteWidth !== bytes.length ? undefined : bytes;

/** A UUID has hyphens too. */
function parseHex(text: string, type: DataType): Uint8Array | undefined {
  const digits = text.replaceAll('-', '');
  if (digits.length % 2 || /[^\da-f]/i.test(digits)) return undefined;
  return ofWidth(
    Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16)),
    type,
  );
}

export function parseDefault(column: Column, json: unknown): Constant {
  if (json === undefined || json === null) return undefined;
  const value = defaultOf(column, json);
  if (value === undefined) throw corrupt(`the default of \`${column.field.name}\` is no ${typeLabel(column.field)}`);
  return value;
}

function defaultOf({ field, children }: Column, json: unknown): Constant {
  const { type } = field;
  if (typeof json !== 'object') return isBytes(type) ? parseHex(String(json), type) : parseScalar(String(json), type);
  if (DataType.isList(type))
    return Array.isArray(json) ? json.map((item) => parseDefault(children[0], item)) : undefined;
  if (DataType.isMap(type)) {
    const [keys, values] = [memberOf(json, 'keys'), memberOf(json, 'values')];
    if (!Array.isArray(keys) || !Array.isArray(values) || keys.includes(null)) return undefined;
    const entryAt = (i: number): Constant =>
      new Map(children[0].children.map((part, side) => [part.field.name, parseDefault(part, [keys, values][side][i])]));
    return keys.map((_, i) => entryAt(i));
  }
  if (!DataType.isStruct(type) || isVariant(field)) return undefined;
  return new Map(
    children.map((child) => {
      const given = memberOf(json, String(child.fieldId));
      return [child.field.name, given === undefined ? child.initial : parseDefault(child, given)];
    }),
  );
}

/** A bound keeps the width that its column had when it was written. Undefined if it proves nothing. */
export function decodeBound(bytes: Uint8Array, field: Field): Scalar | undefined {
  const { type, metadata } = field;
  const { length } = bytes;
  // Java has ordered UUIDs as signed numbers, and the bounds of shapes are points.
  if (extensionOf(field) === Extension.uuid || metadata.has(ParquetKey.annotation)) return undefined;
  if (DataType.isUtf8(type) || isBytes(type)) return bytes;
  if (DataType.isBool(type)) return length === 1 ? bytes[0] !== 0 : undefined;
  if (DataType.isDecimal(type)) return length > 0 && length <= type.bitWidth / 8 ? bigEndian(bytes) : undefined;
  if (length !== 4 && length !== 8) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  if (DataType.isFloat(type)) return length === 4 ? view.getFloat32(0, true) : view.getFloat64(0, true);
  if (!isInteger(type)) return undefined;
  if (length === 8) return view.getBigInt64(0, true);
  return BigInt(view.getInt32(0, true)) * (DataType.isTimestamp(type) ? DAY / nanosIn(type) : 1n);
}

/** From what Avro gives. Undefined is null. */
export function partitionScalar(value: unknown, field: Field): Scalar | undefined {
  if (value === null) return undefined;
  const scalar = scalarOf(value, field.type);
  if (scalar === undefined) throw corrupt(`a partition value of \`${field.name}\` is no ${typeLabel(field)}`);
  return scalar;
}

function scalarOf(value: unknown, type: DataType): Scalar | undefined {
  if (typeof value === 'boolean') return DataType.isBool(type) ? value : undefined;
  if (typeof value === 'string')
    return DataType.isUtf8(type) ? utf8(value) : isBytes(type) ? parseHex(value, type) : undefined;
  if (value instanceof Uint8Array) return isBytes(type) ? ofWidth(value, type) : undefined;
  if (DataType.isFloat(type)) return typeof value === 'number' ? value : undefined;
  const isWhole = typeof value === 'bigint' || Number.isInteger(value);
  return isWhole && (isInteger(type) || DataType.isDecimal(type)) ? fitted(BigInt(value as number), type) : undefined;
}
