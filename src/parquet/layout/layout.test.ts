import { readFileSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBConnection } from '@duckdb/node-api';
import { expect, onTestFinished, test } from 'vitest';
import { duckdbParquet } from '../../../test/duckdb.ts';
import { mutations } from '../../../test/mutate.ts';
import { memorySource } from '../../../test/read.ts';
import { openTable } from '../../dataset/open.ts';
import { DataError } from '../../errors.ts';

const fixture = (name) => readFileSync(`test/fixtures/parquet/${name}.parquet`);
const layoutOf = async (bytes) => (await openTable(memorySource(bytes))).layout();
const titlesOf = async (bytes) => (await layoutOf(bytes)).summary.findings.map(({ title }) => title);

async function duckdbChunks(bytes) {
  const folder = await mkdtemp(join(tmpdir(), 'marquetry-'));
  const connection = await DuckDBConnection.create();
  onTestFinished(() => rm(folder, { recursive: true }).then(() => connection.closeSync()));
  await writeFile(join(folder, 'in.parquet'), bytes);
  const sql = `from parquet_metadata('${join(folder, 'in.parquet')}') order by row_group_id, column_id`;
  return (await connection.runAndReadAll(sql)).getRowObjectsJson();
}

test.each(['nested-indexed', 'nested-v2', 'flat-fallback'])(
  'the pages of %s fill the chunks that DuckDB reports',
  async (name) => {
    const layout = await layoutOf(fixture(name));
    const chunks = await duckdbChunks(fixture(name));
    expect([...layout.summary.chunkBytes]).toEqual(chunks.map((chunk) => Number(chunk.total_compressed_size)));
    for (const chunk of chunks) {
      const { pages, facts } = await layout.chunk(Number(chunk.row_group_id), Number(chunk.column_id));
      const total = (part) => String(pages.reduce((sum, page) => sum + part(page), 0));
      expect(total(({ bytes }) => bytes.end - bytes.start)).toBe(chunk.total_compressed_size);
      expect(total(({ rawBytes }) => rawBytes)).toBe(chunk.total_uncompressed_size);
      expect(total(({ kind, values }) => (kind === 'dictionary' ? 0 : values))).toBe(chunk.num_values);
      expect(Object.fromEntries(facts).Codec).toBe(chunk.compression);
    }
  },
);

test('statistics are shown as values of the column', async () => {
  const select =
    "select (i / 4 - 1)::decimal(20, 2), date '2024-02-28' + i::int, 'w' || i, (i / 10)::float, i > 0, (254 + i // 2)::utinyint from range(3) t(i)";
  const layout = await layoutOf(await duckdbParquet(select));
  const chunks = await Promise.all(layout.summary.columns.map((_, column) => layout.chunk(0, column)));
  expect(chunks.map(({ facts }) => Object.fromEntries(facts)).map(({ Min, Max }) => `${Min} ${Max}`)).toEqual([
    '-1.00 -0.50',
    '2024-02-28 2024-03-01',
    '"w0" "w2"',
    expect.stringMatching(/^-?0 0.2$/),
    'false true',
    '254 255',
  ]);
});

test('the schema is shown as stored, with its shredding', async () => {
  const options = "shredding {v: 'struct(a bigint)'}, kv_metadata {owner: 'us'}";
  const { summary } = await layoutOf(
    await duckdbParquet(
      'select {a: 1::bigint}::variant as v, nullif(i, 1)::decimal(4, 1) as d from range(3) t(i)',
      options,
    ),
  );
  expect(summary.schema.map(({ depth, name }) => `${depth} ${name}`).join(', ')).toBe(
    '0 v, 1 metadata, 1 value, 1 typed_value, 2 a, 3 value, 3 typed_value, 0 d',
  );
  expect([summary.schema[0].description, summary.schema[7].description]).toEqual([
    'required group (VARIANT)',
    'optional INT32 (DECIMAL(4, 1))',
  ]);
  expect(summary.metadata).toEqual([['owner', 'us']]);
  expect(Object.fromEntries(summary.facts).Writer).toMatch(/^DuckDB/);
});

test('findings name what is amiss, and only that', async () => {
  expect(await titlesOf(await duckdbParquet('from range(100)'))).toEqual([]);
  expect(
    await titlesOf(await duckdbParquet('from range(20480)', 'row_group_size 2048, compression uncompressed')),
  ).toEqual(['Tiny row groups', 'No compression']);
  expect(await titlesOf(await duckdbParquet('select true from range(5100000)', 'row_group_size 6000000'))).toEqual([
    'Huge row groups',
  ]);
  expect(await titlesOf(fixture('flat-fallback'))).toContain('Dictionaries overflowed');
  expect(await titlesOf(fixture('flat-plain'))).not.toContain('Dictionaries overflowed');
  expect(await titlesOf(fixture('padded-fastparquet'))).toContain('No statistics');
});

test('a damaged file gives a layout or a DataError', async () => {
  for (const bytes of mutations(fixture('nested-indexed'), 40, 8000)) {
    try {
      const { summary, chunk } = await layoutOf(bytes);
      for (let column = 0; summary.groups.length > 0 && column < summary.columns.length; column++)
        await chunk(0, column);
    } catch (error) {
      expect(error).toBeInstanceOf(DataError);
    }
  }
});
