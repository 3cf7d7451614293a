import {
  Binary,
  Bool,
  DataType,
  Date_,
  Decimal,
  Duration,
  type Field,
  FixedSizeBinary,
  FixedSizeList,
  Float,
  Int,
  Interval,
  List,
  Map_,
  Null,
  Struct,
  Time,
  Timestamp,
  TimeUnit,
  Union,
  Utf8,
} from 'apache-arrow';
import { overLimit, unsupported } from '../errors.ts';
import { type FlatTable, malformed, viewOf } from './flatbuffer.ts';
import type { Storage } from './storage.ts';

/** Of a fixed-size list or binary. A null takes as much room as a value, though a file may store nothing for it. */
const MAX_FIXED_SIZE = 2 ** 24;
const MAX_DECIMAL_SCALE = 128;

type TypeReader = (details: FlatTable, children: Field[]) => DataType;

const binary = (): DataType => new Binary();
const text = (): DataType => new Utf8();
const list: TypeReader = (_, [item]) => new List(item);

const UNION = 14;

/** By the tags of the `Type` union. Without a count of children, any number will do. */
const TYPES: Record<number, [storage: Storage, read: TypeReader, children?: number]> = {
  1: ['null', () => new Null(), 0],
  2: ['fixed width', intType, 0],
  3: ['fixed width', (details) => new Float(known(2, details.int16(0), 'a float of precision')), 0],
  4: ['bytes', binary, 0],
  5: ['bytes', text, 0],
  6: ['bits', () => new Bool(), 0],
  7: ['fixed width', decimalType, 0],
  8: ['fixed width', (details) => new Date_(known(1, details.int16(0, 1), 'a date of unit')), 0],
  9: ['fixed width', timeType, 0],
  10: ['fixed width', (details) => new Timestamp(unitOf(details, TimeUnit.SECOND), details.string(1) || null), 0],
  11: ['fixed width', (details) => new Interval(known(2, details.int16(0), 'an interval of unit')), 0],
  12: ['list', list, 1],
  13: ['struct', (_, children) => new Struct(children)],
  [UNION]: ['sparse union', unionType],
  15: ['fixed width', (details) => new FixedSizeBinary(fixedSize(details)), 0],
  16: ['fixed-size list', (details, [item]) => new FixedSizeList(fixedSize(details), item), 1],
  17: ['list', mapType, 1],
  18: ['fixed width', (details) => new Duration(unitOf(details, TimeUnit.MILLISECOND)), 0],
  19: ['large bytes', binary, 0],
  20: ['large bytes', text, 0],
  21: ['large list', list, 1],
  22: ['run-end encoded', runValuesType, 2],
  23: ['views', binary, 0],
  24: ['views', text, 0],
  25: ['list view', list, 1],
  26: ['large list view', list, 1],
};

/** How the type with `tag` is stored, and the type that our batches give for it. A refusal has only the type's name. */
export function readType(tag: number, details: FlatTable, children: Field[]): [Storage, DataType] {
  if (!TYPES[tag]) throw unsupported(`Arrow type number ${tag}`);
  const [storage, read, count = children.length] = TYPES[tag];
  if (children.length !== count) throw malformed();
  return [tag === UNION && details.int16(0) ? 'dense union' : storage, read(details, children)];
}

export function intType(details: FlatTable): Int {
  return new Int(details.uint8(1) !== 0, widthOf([8, 16, 32, 64] as const, details.int32(0), 'integer'));
}

function decimalType(details: FlatTable): DataType {
  const [scale, width] = [details.int32(1), widthOf([32, 64, 128, 256], details.int32(2, 128), 'decimal')];
  if (Math.abs(scale) > MAX_DECIMAL_SCALE) throw unsupported(`a decimal of scale ${scale}`);
  return new Decimal(scale, between(1, 76, details.int32(0)), width);
}

function timeType(details: FlatTable): DataType {
  const unit = unitOf(details, TimeUnit.MILLISECOND);
  return new Time(unit, oneOf([unit > TimeUnit.MILLISECOND ? 64 : 32] as const, details.int32(1, 32)));
}

function mapType(details: FlatTable, [entries]: Field[]): DataType {
  if (!DataType.isStruct(entries.type) || entries.type.children.length !== 2) throw malformed();
  return new Map_(entries, details.uint8(0) !== 0);
}

function unionType(details: FlatTable, children: Field[]): DataType {
  const stored = viewOf(details.vector(1, 4));
  if (stored.byteLength > 0 && stored.byteLength !== 4 * children.length) throw malformed();
  const ids = children.map((_, i) => between(0, 127, stored.byteLength > 0 ? stored.getInt32(4 * i, true) : i));
  if (new Set(ids).size < ids.length) throw malformed();
  return new Union(between(0, 1, details.int16(0)), ids, children);
}

function runValuesType(_: FlatTable, [ends, values]: Field[]): DataType {
  if (!DataType.isInt(ends.type)) throw malformed();
  return values.type;
}

function fixedSize(details: FlatTable): number {
  const size = between(0, Infinity, details.int32(0));
  if (size > MAX_FIXED_SIZE) throw overLimit(`a type has the fixed size ${size}, over the limit of ${MAX_FIXED_SIZE}`);
  return size;
}

const unitOf = (details: FlatTable, absent: TimeUnit): TimeUnit =>
  known(TimeUnit.NANOSECOND, details.int16(0, absent), 'a time of unit');

/** Arrow adds to its enumerations at their ends. */
function known(last: number, value: number, subject: string): number {
  if (value > last) throw unsupported(`${subject} number ${value}`);
  return between(0, last, value);
}

/** Writers go beyond the format's widths, as Polars does with Int128, but keep to powers of two. */
function widthOf<T extends number>(allowed: readonly T[], bits: number, kind: string): T {
  if (!allowed.includes(bits as T) && Number.isInteger(Math.log2(bits))) throw unsupported(`a ${bits}-bit ${kind}`);
  return oneOf(allowed, bits);
}

function between(least: number, most: number, value: number): number {
  if (value < least || value > most) throw malformed();
  return value;
}

function oneOf<T extends number>(allowed: readonly T[], value: number): T {
  if (!allowed.includes(value as T)) throw malformed();
  return value as T;
}
