import {
  type Data,
  DataType,
  DateUnit,
  type Decimal,
  type Field,
  type Float,
  IntervalUnit,
  Precision,
  TimeUnit,
  Type,
  type Union,
  UnionMode,
} from 'apache-arrow';
import { getBit, validityOf } from '../arrow/bitmap.ts';
import { Extension, extensionOf } from '../arrow/extension.ts';
import { isVariant } from '../arrow/variant-field.ts';
import { corrupt, unsupported } from '../errors.ts';
import { uuidText } from './bytes-text.ts';
import { plainText } from './json.ts';
import { decimalText, float16Text, float32Text, float64Text } from './number-text.ts';
import { dateText, durationText, intervalText, timestampText, timeText } from './temporal-text.ts';
import { typeLabel } from './type-label.ts';
import type { ContainerValue, Value } from './value.ts';
import { isVector, normOf } from './vector.ts';

let readVariant: typeof valueAt | undefined;

/** The Variant code loads on demand, and then gives its reader here. */
export function setVariantReader(read: typeof valueAt): void {
  readVariant = read;
}

/** The exact value in a row of `data`. Text and bytes are views of its buffers, not copies. */
export function valueAt(field: Field, data: Data, row: number): Value {
  const type = typeLabel(field);
  if (readVariant && data.typeId === Type.Struct && isVariant(field)) return readVariant(field, data, row);
  const validity = validityOf(data);
  if (validity && !getBit(validity, data.offset + row)) return { kind: 'null', type };
  const { values, valueOffsets: offsets, stride } = data;
  switch (data.typeId) {
    case Type.Null:
      return { kind: 'null', type };
    case Type.Bool:
      return { kind: 'boolean', type, text: getBit(values, data.offset + row) ? 'true' : 'false' };
    case Type.Int:
      return { kind: 'number', type, text: String(values[row]) };
    case Type.Float:
      return { kind: 'number', type, text: FLOAT_TEXT[(data.type as Float).precision](values[row]) };
    case Type.Decimal: {
      const unscaled = integerAt(values, row * stride, stride);
      return { kind: 'number', type, text: decimalText(unscaled, (data.type as Decimal).scale) };
    }
    case Type.Utf8:
      return { kind: 'text', type, bytes: values.subarray(offsets[row], offsets[row + 1]) };
    case Type.Binary:
      return { kind: 'bytes', type, bytes: values.subarray(offsets[row], offsets[row + 1]) };
    case Type.FixedSizeBinary: {
      const bytes = values.subarray(row * stride, (row + 1) * stride);
      const isUuid = stride === 16 && extensionOf(field) === Extension.uuid;
      return isUuid ? { kind: 'uuid', type, text: uuidText(bytes) } : { kind: 'bytes', type, bytes };
    }
    case Type.List:
      return listOf(type, data, offsets[row], offsets[row + 1] - offsets[row]);
    case Type.FixedSizeList:
      return listOf(type, data, row * stride, stride);
    case Type.Map:
      return mapOf(type, data.children[0], offsets[row], offsets[row + 1] - offsets[row]);
    case Type.Struct:
      return {
        kind: 'struct',
        type,
        length: data.children.length,
        key: (index) => data.type.children[index].name,
        item: (index) => childAt(data, index, row),
      };
    case Type.Union: {
      const { typeIdToChildIndex, mode } = data.type as Union;
      return childAt(data, typeIdToChildIndex[data.typeIds[row]], mode === UnionMode.Dense ? offsets[row] : row);
    }
    case Type.Dictionary:
      return dictionaryEntry(field, data, Number(values[row]));
    default:
      return { kind: 'temporal', type, text: temporalAt(data, row) };
  }
}

const FLOAT_TEXT = { [Precision.HALF]: float16Text, [Precision.SINGLE]: float32Text, [Precision.DOUBLE]: float64Text };

const childAt = (data: Data, child: number, row: number): Value =>
  valueAt(data.type.children[child], data.children[child], row);

function listOf(type: string, data: Data, start: number, length: number): ContainerValue {
  const item = (index: number): Value => childAt(data, 0, start + index);
  const list = { kind: 'list', type, length, key: String, item } as const;
  return isVector(data, length) ? { ...list, norm: () => normOf(data.children[0], start, length) } : list;
}

function mapOf(type: string, entries: Data, start: number, length: number): ContainerValue {
  const keyValue = (index: number): Value => childAt(entries, 0, start + index);
  return {
    kind: 'map',
    type,
    length,
    keyValue,
    key: (index) => plainText(keyValue(index)),
    item: (index) => childAt(entries, 1, start + index),
  };
}

function dictionaryEntry(field: Field, data: Data, index: number): Value {
  let row = index;
  for (const part of data.dictionary?.data ?? []) {
    if (row >= 0 && row < part.length) return valueAt(field, part, row);
    row -= part.length;
  }
  throw corrupt(`the dictionary has no entry ${index}`);
}

/** The two's complement integer in `count` little-endian words. */
export function integerAt(words: Uint32Array | Int32Array, start: number, count: number): bigint {
  let value = BigInt(words[start + count - 1] | 0);
  for (let word = count - 2; word >= 0; word--) value = (value << 32n) | BigInt(words[start + word] >>> 0);
  return value;
}

function temporalAt({ type, values }: Data, row: number): string {
  if (DataType.isTimestamp(type)) return timestampText(values[row], type.unit, type.timezone);
  if (DataType.isTime(type)) return timeText(BigInt(values[row]), type.unit);
  if (DataType.isDuration(type)) return durationText(values[row], type.unit);
  if (DataType.isInterval(type)) return intervalAt(values, row, type.unit);
  if (!DataType.isDate(type)) throw unsupported(`values of type ${type} cannot be shown`);
  if (type.unit === DateUnit.DAY) return dateText(values[row]);
  // A date in milliseconds should be a whole day. One that is not keeps its time.
  return timestampText(values[row], TimeUnit.MILLISECOND).replace(/ 00:00:00$/, '');
}

function intervalAt(words: Int32Array, row: number, unit: IntervalUnit): string {
  switch (unit) {
    case IntervalUnit.YEAR_MONTH:
      return words[row] === 0 ? '0 months' : intervalText(words[row], 0, 0n, TimeUnit.SECOND);
    case IntervalUnit.DAY_TIME:
      return intervalText(0, words[row * 2], BigInt(words[row * 2 + 1]), TimeUnit.MILLISECOND);
    case IntervalUnit.MONTH_DAY_NANO:
      return intervalText(words[row * 4], words[row * 4 + 1], integerAt(words, row * 4 + 2, 2), TimeUnit.NANOSECOND);
  }
}
