import { Field, vectorFromArray } from 'apache-arrow';
import { makeBatch, makeSchema } from '../src/arrow/batch.ts';
import { collect } from './read.ts';

/** A column, as a field and its data, from plain values. */
export function column(name, values, type?) {
  const [data] = vectorFromArray(values, type).data;
  return [new Field(name, data.type, true), data];
}

/** All that `write` gives for batches that are each a list of columns. The first has the schema. */
export async function written(write, batches, options?) {
  const schema = makeSchema(batches[0].map(([field]) => field));
  async function* stream() {
    for (const columns of batches) {
      const arrays = columns.map(([, data]) => data);
      yield makeBatch(schema, arrays, arrays[0].length);
    }
  }
  return Buffer.concat(await collect(write(schema, stream(), options)));
}
