import {
  Binary,
  Field,
  Int32,
  makeData,
  RecordBatch,
  Schema,
  Struct,
  Table,
  tableToIPC,
  vectorFromArray,
} from 'apache-arrow';
import { expect, test } from 'vitest';
import { collect } from '../../../test/read.ts';
import { EXTENSION_NAME, Extension } from '../../arrow/extension.ts';
import { open } from '../../index.ts';

const binary = (bytes) => vectorFromArray([bytes && Uint8Array.from(bytes)], new Binary()).data[0];
const int = (value) => vectorFromArray([value], new Int32()).data[0];

function struct(children, more = {}) {
  const type = new Struct(Object.entries(children).map(([name, data]) => new Field(name, data.type, true)));
  return makeData({ type, length: 1, nullCount: 0, children: Object.values(children), ...more });
}

/** The matches in a file of one Variant, `v`, whose only key is `a`. */
async function matches(parts, filter) {
  const variant = struct({ metadata: binary([0x11, 1, 0, 1, 97]), ...parts });
  const schema = new Schema([new Field('v', variant.type, true, new Map([[EXTENSION_NAME, Extension.variant]]))]);
  const data = makeData({ type: new Struct(schema.fields), length: 1, children: [variant] });
  const dataset = await open(new Blob([tableToIPC(new Table([new RecordBatch(schema, data)]), 'file')]));
  return (await collect(dataset.rows({ filter }))).map(({ v }) => v);
}

test('a Variant that is shredded as an object of no fields is filtered by its value', async () => {
  const nothing = struct({}, { nullCount: 1, nullBitmap: new Uint8Array(1) });
  expect(await matches({ value: binary([12, 1]), typed_value: nothing }, 'v = 1')).toEqual([1]);
});

test('a shredded field counts by its two forms, whatever else its group holds', async () => {
  const fieldsOf = (extra, typed) => ({
    typed_value: struct({ a: struct({ _extra: int(extra), value: binary(null), typed_value: int(typed) }) }),
  });
  expect(await matches(fieldsOf(null, 3), 'len(v) = 1')).toEqual([{ a: 3 }]);
  expect(await matches(fieldsOf(5, null), 'len(v) = 0')).toEqual([{}]);
});
