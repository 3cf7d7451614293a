import { expect, test } from 'vitest';
import { duckdbParquet } from '../../test/duckdb.ts';
import { collect, memorySource, readColumns } from '../../test/read.ts';
import { open } from '../index.ts';
import { shreddingOf, shreddingText } from './index.ts';

const EVENTS = `select case i when 2 then 'plain'::variant when 1 then {z: 1, user: {id: 'anonymous'}}::variant
  else {z: i, user: {plan: 'pro', id: i}, b: true, a: [i, null]}::variant end as event from range(3) t(i)`;
const EXPECTED = [
  { z: '0', user: { plan: 'pro', id: '0' }, b: 'true', a: ['0', null] },
  { z: '1', user: { id: 'anonymous' } },
  'plain',
];
const SHREDDING = `shredding {event: 'struct("user" struct(id bigint), a bigint[])'}`;

const childNames = ({ type }) => type.children.map(({ name }) => name);

test("DuckDB's shredded column is put together by default, and given as stored on request", async () => {
  const bytes = await duckdbParquet(EVENTS, SHREDDING);
  const dataset = await open(memorySource(bytes));
  expect(childNames(dataset.schema.fields[0])).toEqual(['metadata', 'value']);
  const [stored] = await collect(dataset.scan({ variants: 'shredded' }));
  expect(shreddingText(shreddingOf(stored.schema.fields[0].type))).toBe('{user: {id: int64}, a: [int64]}');
  for (const variants of ['shredded', 'unshredded'])
    expect((await readColumns(bytes, { variants, chunkSize: 2 })).event).toEqual(EXPECTED);
  const [part] = await collect(dataset.scan({ columns: [['event', 'value']] }));
  expect(childNames(part.schema.fields[0])).toEqual(['value']);
});

const SPARK = JSON.stringify({
  fields: [{ name: 's', type: { fields: [{ name: 'list', type: { elementType: 'variant' } }] } }],
});
const sparkFile = (value) =>
  duckdbParquet(
    `select if(i = 1, null, {list: [{value: unhex('${value}'), metadata: unhex('010000')}, null]}) as s from range(2) t(i)`,
    `kv_metadata {'org.apache.spark.sql.parquet.row.metadata': '${SPARK}'}`,
  );

test("a nested Variant that only Spark's schema names is read", async () => {
  expect((await readColumns(await sparkFile('0c2a'))).s).toEqual([{ list: ['42', null] }, null]);
});

test('an invalid Variant fails a scan, with its column and cause', async () => {
  await expect(readColumns(await sparkFile('182a'))).rejects.toThrow(
    /test.parquet, column `s`: a Variant value ends early/,
  );
});
