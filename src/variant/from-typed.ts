// From plain Arrow arrays to Variants: they are dressed as shredded columns, and unshredded.

import {
  type Data,
  DataType,
  Dictionary,
  Field,
  Int32,
  Int64,
  List,
  Struct,
  Timestamp,
  TimeUnit,
  Vector,
} from 'apache-arrow';
import { makeArray, withParts } from '../arrow/array.ts';
import { validityOf } from '../arrow/bitmap.ts';
import { isValidAt, withoutDictionary } from '../arrow/take-indices.ts';
import { METADATA, TYPED } from '../arrow/variant-field.ts';
import { DataError } from '../errors.ts';
import { compareBytes } from '../io/compare-bytes.ts';
import { utf8 } from '../io/utf8.ts';
import { BinaryBuilder } from './binaries.ts';
import { metadataBytes } from './encode.ts';
import { typedCode } from './shape.ts';
import { unshred } from './unshred.ts';

/**
 * Variants of a struct, a list or any other array. A null row is missing, a struct's null field is left out,
 * and a list's null item is a Variant null. Throws a `query` error for a type that Variant lacks.
 */
export async function variantsFromTyped(typed: Data): Promise<Data> {
  const names = new Set<string>();
  const column = typedColumn(typed, names);
  const entries = new BinaryBuilder();
  entries.append(metadataBytes([...names].map(utf8).sort(compareBytes)));
  const dictionary = new Vector([entries.finish()]);
  const { length, offset, nullCount } = column;
  const type = new Dictionary(dictionary.type, new Int32());
  const metadata = makeArray({ type, length, values: new Int32Array(length), dictionary });
  const struct = new Struct([new Field(METADATA, type), new Field(TYPED, column.type, true)]);
  return unshred(
    makeArray({ type: struct, offset, length, nullCount, validity: validityOf(column), children: [metadata, column] }),
  );
}

function typedColumn(stored: Data, names: Set<string>): Data {
  const data = widened(withoutDictionary(stored));
  const { type } = data;
  if (typedCode(type) < 0) throw new DataError('query', `Variant has no type for ${type}.`);
  if (!DataType.isStruct(type) && !DataType.isList(type)) return data;
  const groups = data.children.map((child) => {
    const column = typedColumn(child, names);
    return makeArray({
      type: new Struct([new Field(TYPED, column.type, true)]),
      length: column.length,
      children: [column],
    });
  });
  const fields = groups.map((group, i) => new Field(type.children[i].name, group.type));
  if (DataType.isStruct(type)) for (const { name } of fields) names.add(name);
  return withParts(data, { type: DataType.isList(type) ? new List(fields[0]) : new Struct(fields), children: groups });
}

/** Unsigned integers and coarse timestamps, as the 64-bit type that Variant has for them. */
function widened(data: Data): Data {
  const { type, offset, length, nullCount } = data;
  const isCoarse = DataType.isTimestamp(type) && type.unit < TimeUnit.MICROSECOND;
  if (!isCoarse && !(DataType.isInt(type) && !type.isSigned)) return data;
  const factor = isCoarse ? 1000n ** BigInt(TimeUnit.MICROSECOND - type.unit) : 1n;
  const values = BigInt64Array.from({ length }, (_, row) => {
    const value = isValidAt(data, row) ? BigInt(data.values[row]) * factor : 0n;
    if (BigInt.asIntN(64, value) !== value)
      throw new DataError('query', `row ${row} of ${type} is too large for a Variant.`);
    return value;
  });
  const wide = isCoarse ? new Timestamp(TimeUnit.MICROSECOND, type.timezone) : new Int64();
  return makeArray({ type: wide, offset, length, nullCount, validity: validityOf(data), values });
}
