// From plain Arrow arrays to Variants: they are dressed as shredded columns, and unshredded.

import {
  Data,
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
import { validityOf } from '../arrow/bitmap.ts';
import { isValidAt, withoutDictionary } from '../arrow/slots.ts';
import { DataError } from '../errors.ts';
import { BinaryBuilder } from './binaries.ts';
import { metadataBytes } from './encode.ts';
import { METADATA, TYPED } from './field.ts';
import { compareKeys, utf8 } from './keys.ts';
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
  entries.append(metadataBytes([...names].map(utf8).sort(compareKeys)));
  const dictionary = new Vector([entries.finish()]);
  const { length, offset, nullCount } = column;
  const type = new Dictionary(dictionary.type, new Int32());
  const metadata = new Data(type, 0, length, 0, [undefined, new Int32Array(length)], [], dictionary);
  const struct = new Struct([new Field(METADATA, type), new Field(TYPED, column.type, true)]);
  return unshred(
    new Data(struct, offset, length, nullCount, [undefined, undefined, validityOf(column)], [metadata, column]),
  );
}

function typedColumn(stored: Data, names: Set<string>): Data {
  const data = widened(withoutDictionary(stored));
  const { type, offset, length, nullCount, buffers } = data;
  if (typedCode(type) < 0) throw new DataError('query', `Variant has no type for ${type}.`);
  if (!DataType.isStruct(type) && !DataType.isList(type)) return data;
  const groups = data.children.map((child) => {
    const column = typedColumn(child, names);
    return new Data(new Struct([new Field(TYPED, column.type, true)]), 0, column.length, 0, undefined, [column]);
  });
  const fields = groups.map((group, i) => new Field(type.children[i].name, group.type));
  if (DataType.isStruct(type)) for (const { name } of fields) names.add(name);
  return new Data(
    DataType.isList(type) ? new List(fields[0]) : new Struct(fields),
    offset,
    length,
    nullCount,
    buffers,
    groups,
  );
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
  return new Data(wide, offset, length, nullCount, [undefined, values, validityOf(data)]);
}
