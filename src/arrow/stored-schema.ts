// Arrow's Schema.fbs.

import { Dictionary, Field, Int32 } from 'apache-arrow';
import { DataError, overLimit, unsupported } from '../errors.ts';
import { checkFieldCount, MAX_SCHEMA_DEPTH } from '../limits.ts';
import { type FlatTable, malformed } from './flatbuffer.ts';
import type { Storage } from './storage.ts';
import { intType, readType } from './stored-type.ts';

/** A field as it is stored, and as our batches give it. */
export interface StoredField {
  /** With 32-bit offsets, no views and no run-end encoding, whatever is stored. */
  readonly field: Field;
  readonly storage: Storage;
  /** For a dictionary, the one child is the field of its entries. */
  readonly children: readonly StoredField[];
  readonly dictionaryId?: bigint;
}

export interface StoredSchema {
  readonly fields: readonly StoredField[];
  readonly metadata: Map<string, string>;
  readonly isBigEndian: boolean;
}

export function readSchema(schema: FlatTable): StoredSchema {
  let count = 0;

  function readField(table: FlatTable, depth: number): StoredField {
    if (depth > MAX_SCHEMA_DEPTH) throw overLimit(`the schema is nested more than ${MAX_SCHEMA_DEPTH} deep`);
    checkFieldCount(++count);
    const children = table.tables(5).map((child) => readField(child, depth + 1));
    const details = table.table(3);
    if (!details) throw malformed();
    const name = table.string(0);
    const childFields = children.map(({ field }) => field);
    const [storage, type] = naming(name, () => readType(table.uint8(2), details, childFields));
    const field = new Field(name, type, table.uint8(1) !== 0, readKeyValues(table, 6));
    const encoding = table.table(4);
    return encoding ? encoded({ field, storage, children }, encoding) : { field, storage, children };
  }

  return {
    fields: schema.tables(1).map((field) => readField(field, 1)),
    metadata: readKeyValues(schema, 2),
    isBigEndian: schema.int16(0) !== 0,
  };
}

/** Says which field has a type that is refused. */
function naming<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof DataError) || error.code !== 'unsupported') throw error;
    throw unsupported(
      `Marquetry cannot read the type of \`${name}\`, which is ${error.reason}`,
      'Cast it to another type or leave it out, and write the file again.',
    );
  }
}

function encoded(entries: StoredField, encoding: FlatTable): StoredField {
  const { name, type, nullable, metadata } = entries.field;
  const indices = encoding.table(1);
  // The type gets an id of its own, since apache-arrow refuses a schema in which two fields share one.
  const dictionary = new Dictionary(
    type,
    (indices ? naming(name, () => intType(indices)) : new Int32()) as Int32,
    null,
    !!encoding.uint8(2),
  );
  return {
    field: new Field(name, dictionary, nullable, metadata),
    storage: 'dictionary',
    children: [entries],
    dictionaryId: encoding.int64(0),
  };
}

function readKeyValues(table: FlatTable, slot: number): Map<string, string> {
  const pairs = new Map<string, string>();
  for (const pair of table.tables(slot)) pairs.set(pair.string(0), pair.string(1));
  return pairs;
}
