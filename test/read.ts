import { open } from '../src/index.ts';
import { valueAt } from '../src/values/read.ts';

/** A ByteSource that counts what is read from it. */
export function memorySource(bytes, name = 'test.parquet') {
  const source = {
    name,
    size: bytes.length,
    bytesRead: 0,
    reads: 0,
    async read(offset, length) {
      if (offset < 0 || offset + length > bytes.length) throw new RangeError('The read leaves the file');
      source.bytesRead += length;
      source.reads++;
      return new Uint8Array(bytes.subarray(offset, offset + length));
    },
  };
  return source;
}

/** A value as arrays and objects of text. */
export function printed(value) {
  if (value.kind === 'null') return null;
  if (value.kind === 'text') return Buffer.from(value.bytes).toString();
  if (value.kind === 'bytes') return Buffer.from(value.bytes).toString('hex');
  if (!('item' in value)) return value.text;
  const entries = Array.from({ length: value.length }, (_, i) => [value.key(i), printed(value.item(i))]);
  return value.kind === 'list' ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

/** The printed values of each column, by name. All batches are read before any is looked at. */
export async function columnsOf(batches) {
  const columns = {};
  for (const { schema, data, numRows } of await collect(batches)) {
    for (const [i, field] of schema.fields.entries()) {
      columns[field.name] ??= [];
      for (let row = 0; row < numRows; row++) columns[field.name].push(printed(valueAt(field, data.children[i], row)));
    }
  }
  return columns;
}

export const readColumns = async (bytes, options = {}) => columnsOf((await open(memorySource(bytes))).scan(options));
