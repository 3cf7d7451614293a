import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBConnection } from '@duckdb/node-api';
import { afterAll, expect, test } from 'vitest';
import { columnsOf } from '../../../test/read.ts';
import { FILTERS, LINES, SORTS, TABLE } from '../../../test/sql-views.ts';
import { openTable } from '../../dataset/open.ts';
import { readView } from '../../dataset/view.ts';
import { viewSql } from './view-sql.ts';

const folder = mkdtempSync(join(tmpdir(), 'marquetry-'));
const duckdb = await DuckDBConnection.create();
afterAll(() => {
  duckdb.closeSync();
  rmSync(folder, { recursive: true });
});

async function sourceOf(name, format, make) {
  const location = join(folder, name);
  await make(location);
  const table = await openTable(new Blob([readFileSync(location)]));
  await table.counter?.count({});
  return { table, sql: (view, dialect = 'duckdb') => viewSql(dialect, { format, location }, table.schema, view) };
}
const copy = (select) => (path) => duckdb.run(`copy (${select}) to '${path.replaceAll("'", "''")}' (format parquet)`);
const parquet = await sourceOf("it's [1].parquet", 'parquet', copy(TABLE));
const lines = await sourceOf('a.jsonl', 'jsonl', (path) => writeFileSync(path, LINES));
const column = (name, ...steps) => ({ column: parquet.table.schema.names.indexOf(name), steps });
const run = async (sql) => (await duckdb.runAndReadAll(sql)).getColumnsObjectJson();

async function expectSameIds({ table, sql }, view, id = column('id')) {
  const whole = { ...view, columns: [id] };
  const [ours = []] = Object.values(await columnsOf((await readView(table, whole)).batches));
  const theirs = await duckdb.runAndReadAll(sql(whole));
  expect(theirs.getRows().map(([value]) => String(value))).toEqual(ours);
}

test.each(FILTERS)('DuckDB finds our rows for %s, and for its negation', async (filter) => {
  await expectSameIds(parquet, { filter });
  await expectSameIds(parquet, { filter: `not (${filter})` });
});

test.each(SORTS)('DuckDB sorts by %j as we do, both ways', async (...path) => {
  for (const isDescending of [false, true])
    await expectSameIds(parquet, { sort: [{ path: column(...path), isDescending }] });
});

test('a search looks in nested text, and takes wildcards as they are', async () => {
  const plain = await sourceOf('plain.parquet', 'parquet', copy(`select * exclude (v) from (${TABLE})`));
  for (const search of ['É', '%', 'deep', 'K', '\\'])
    await expectSameIds(plain, { search, filter: 'id > 0 or id = 0' });
});

test('a path is a column named by its text', async () => {
  const columns = [column('geo', 'a "b"'), column('items', 0, 'qty'), column('items', { any: true }, 'qty')];
  expect(await run(parquet.sql({ columns, filter: 'id = 0' }))).toEqual({
    'geo."a ""b"""': ['deep'],
    'items[0].qty': [1],
    'items[*].qty': [[1, 5]],
  });
});

test('names that DuckDB keeps for itself do not disturb the order', async () => {
  const odd = await sourceOf(
    'odd.parquet',
    'parquet',
    copy('select 9 - range file_row_number, range % 2 k from range(9)'),
  );
  const id = { column: 0, steps: [] };
  await expectSameIds(odd, { sort: [{ path: { column: 1, steps: [] } }] }, id);
});

test('JSON Lines is one Variant column', async () => {
  const [id, n] = ['id', 'n'].map((key) => ({ column: 0, steps: [key] }));
  const sql = lines.sql({ columns: [id], filter: 'record.n >= 2', sort: [{ path: n, isDescending: true }] });
  expect(await run(`select columns(*)::int as id from (${sql})`)).toEqual({ id: [3, 0, 4] });
});

test('DuckDB reads an array of JSON records, which Spark is not given', async () => {
  const array = await sourceOf('a.json', 'json', (path) => writeFileSync(path, '[{"id": 1},\n {"id": 2}]'));
  const view = { columns: [{ column: 0, steps: ['id'] }], filter: 'record.id > 1' };
  expect(await run(`select columns(*)::int as id from (${array.sql(view)})`)).toEqual({ id: [2] });
  expect(() => array.sql(view, 'spark')).toThrow(/each record has a line/);
});

test('Spark gets its own quotes, indexes and order', () => {
  const view = { filter: `items[0].qty > 2.5 and s = 'it''s \\'`, sort: [{ path: column('f') }] };
  expect(viewSql('spark', { format: 'parquet', location: 'a`b' }, parquet.table.schema, view).split('\n')).toEqual([
    'select *',
    'from parquet.`a``b`',
    "where get(`items`, 0).`qty` > 2 and `s` = 'it\\'s \\\\'",
    'order by `f` nulls last, _metadata.file_path, _metadata.row_index',
  ]);
});

test.each([
  [{ search: 'x' }, /search all the text in the Variant `v`/],
  [{ filter: "typeof(v.n) = 'int8'" }, /width/],
  [{ filter: 'v.n = id' }, /another column/],
])('%j is refused', (view, message) => {
  expect(() => parquet.sql(view)).toThrow(message);
});

test('a format or an address that the engine cannot read is refused', () => {
  const sql = (dialect, format, location) => () => viewSql(dialect, { format, location }, parquet.table.schema, {});
  expect(sql('duckdb', 'lance', 'a.lance')).toThrow(/Export it as Parquet/);
  expect(sql('spark', 'parquet', 'https://example.com/a.parquet')).toThrow(/web address/);
});
