// A shredding schema says which parts of a Variant get columns of their own.

import {
  Binary,
  Bool,
  DataType,
  DateDay,
  Decimal,
  Field,
  FixedSizeBinary,
  Float32,
  Float64,
  Int8,
  Int16,
  Int32,
  Int64,
  List,
  Struct,
  TimeMicrosecond,
  TimestampMicrosecond,
  TimestampNanosecond,
  Utf8,
} from 'apache-arrow';
import { EXTENSION_NAME, Extension } from '../arrow/extension.ts';
import { TYPED, VALUE, variantType } from '../arrow/variant-field.ts';
import { DataError } from '../errors.ts';
import { valuesType } from '../paths/field.ts';
import { positionOf, typedCode } from './shape.ts';
import { MAX_DECIMAL_DIGITS, TYPE_NAMES, type VariantType } from './types.ts';

type ColumnType = Exclude<VariantType, 'null' | `decimal${number}` | 'object' | 'array'>;

const COLUMN_TYPES: Record<ColumnType, DataType> = {
  boolean: new Bool(),
  int8: new Int8(),
  int16: new Int16(),
  int32: new Int32(),
  int64: new Int64(),
  float: new Float32(),
  double: new Float64(),
  date: new DateDay(),
  time: new TimeMicrosecond(),
  timestamp: new TimestampMicrosecond('UTC'),
  timestamp_ntz: new TimestampMicrosecond(),
  timestamp_nanos: new TimestampNanosecond('UTC'),
  timestamp_ntz_nanos: new TimestampNanosecond(),
  binary: new Binary(),
  string: new Utf8(),
  uuid: new FixedSizeBinary(16),
};

/** Plain data. The type `variant` has no typed column: its values stay as bytes. */
export type Shredding =
  | { readonly type: ColumnType | 'variant' }
  | { readonly type: 'decimal'; readonly precision: number; readonly scale: number }
  | { readonly type: 'array'; readonly items: Shredding }
  | { readonly type: 'object'; readonly fields: readonly ShreddedField[] };

export interface ShreddedField {
  readonly name: string;
  readonly shredding: Shredding;
}

export const SIMPLE_TYPES = [...Object.keys(COLUMN_TYPES), 'variant'] as (ColumnType | 'variant')[];

/** The struct that `shred` gives. Throws a `query` error if Parquet could not store it. */
export const shreddedType = (shredding: Shredding): Struct => variantType(typedField(shredding));

function groupField(name: string, shredding: Shredding): Field {
  const typed = typedField(shredding);
  return new Field(name, new Struct([new Field(VALUE, new Binary(), true), ...(typed ? [typed] : [])]), false);
}

/** The `typed_value` column, if there is one. */
export function typedField(shredding: Shredding): Field | undefined {
  switch (shredding.type) {
    case 'variant':
      return undefined;
    case 'array':
      return new Field(TYPED, new List(groupField('element', shredding.items)), true);
    case 'object': {
      const { fields } = shredding;
      if (fields.length === 0) throw new DataError('query', 'a shredded object needs at least one field.');
      if (new Set(fields.map(({ name }) => name)).size < fields.length)
        throw new DataError('query', 'a shredded object names the same field twice.');
      return new Field(TYPED, new Struct(fields.map((field) => groupField(field.name, field.shredding))), true);
    }
    case 'decimal': {
      const { precision, scale } = shredding;
      if (!(precision >= 1 && precision <= MAX_DECIMAL_DIGITS && scale >= 0 && scale <= precision))
        throw new DataError('query', `a decimal's precision is from 1 to 38, and its scale from 0 to its precision.`);
      return new Field(TYPED, new Decimal(scale, precision, 128), true);
    }
    case 'uuid':
      return new Field(TYPED, COLUMN_TYPES.uuid, true, new Map([[EXTENSION_NAME, Extension.uuid]]));
    default:
      if (!SIMPLE_TYPES.includes(shredding.type))
        throw new DataError('query', `\`${shredding.type}\` is not a type to shred to.`);
      return new Field(TYPED, COLUMN_TYPES[shredding.type], true);
  }
}

/** How Variants of this stored type are shredded. */
export function shreddingOf(variant: DataType): Shredding {
  const typed = variant.children[positionOf(variant, TYPED)];
  if (!typed) return { type: 'variant' };
  const type = valuesType(typed);
  if (DataType.isList(type)) return { type: 'array', items: shreddingOf(type.children[0].type) };
  if (DataType.isDecimal(type)) return { type: 'decimal', precision: type.precision, scale: type.scale };
  if (!DataType.isStruct(type)) return { type: TYPE_NAMES[typedCode(type)] as ColumnType };
  return { type: 'object', fields: type.children.map(({ name, type }) => ({ name, shredding: shreddingOf(type) })) };
}
