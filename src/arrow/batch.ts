import { type Data, type Field, RecordBatch, Schema, Struct } from 'apache-arrow';
import { makeArray } from './array.ts';

/** Puts columns of `length` rows under a schema. */
export function makeBatch(schema: Schema, columns: Data[], length: number): RecordBatch {
  // The constructor merges fields of one name and is quadratic in columns, so it is given none.
  const data = makeArray({ type: new Struct(schema.fields), length, children: columns });
  return Object.assign(new RecordBatch(new Schema(), undefined), { schema, data });
}

export const makeSchema = (fields: readonly Field[], metadata?: Map<string, string>): Schema =>
  new Schema([...fields], metadata);

export const schemaOf = (columns: readonly { readonly field: Field }[], metadata?: Map<string, string>): Schema =>
  new Schema(
    columns.map(({ field }) => field),
    metadata,
  );
