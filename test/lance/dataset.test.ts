import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openTable } from '../../src/dataset/open.ts';
import { DataError } from '../../src/index.ts';
import { SourceReader } from '../../src/io/reader.ts';
import { DEAR_BYTES } from '../../src/io/source.ts';
import { openUnlistedLanceDataset } from '../../src/lance/open-dataset.ts';
import { storedRanges } from '../../src/lance/versions/deletions.ts';
import { readRoaring } from '../../src/lance/versions/roaring.ts';
import { message } from '../../src/lance/write/message.ts';
import { mutations } from '../mutate.ts';
import { collect, memorySource } from '../read.ts';
import { batchesOf, datasetFiles, sourcesOf, valuesOf } from './files.ts';

const HISTORY = datasetFiles('history.lance');
const BITMAP = datasetFiles('bitmap.lance');
const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const without = (pattern) => new Map([...HISTORY].filter(([path]) => !pattern.test(path)));

test('the latest version has its added columns, and lacks deleted rows and dropped fields', async () => {
  const table = await openTable(sourcesOf(HISTORY));
  const ids = upTo(30).filter((id) => id % 5);
  expect(table.version).toBe(5);
  expect(await valuesOf(table)).toEqual({
    id: ids.map(String),
    name: ids.map((id) => `row ${id}`),
    point: ids.map((id) => ({ y: `${100 + id}` })),
    double: ids.map((id) => `${2 * id}`),
  });
  const { summary } = await table.layout();
  expect(summary.groups.map(({ rows }) => rows)).toEqual([16, 8]);
  expect(summary.findings.map(({ title }) => title)).toEqual(['Many deleted rows']);
});

test('an earlier version can be opened, and all are listed', async () => {
  const table = await openTable(sourcesOf(HISTORY), { version: 1 });
  expect((await valuesOf(table)).point).toEqual(upTo(20).map((id) => ({ x: `${id}`, y: `${100 + id}` })));
  const versions = (await table.versions?.()) ?? [];
  expect(versions.map(({ number, liveRows, deletedRows }) => `${number}: ${liveRows} ${deletedRows}`)).toEqual([
    '1: 20 0',
    '2: 30 0',
    '3: 24 6',
    '4: 24 6',
    '5: 24 6',
  ]);
  expect(versions[0].time).toBeGreaterThan(Date.UTC(2025, 0));
  await expect(openTable(sourcesOf(HISTORY), { version: 6 })).rejects.toThrow(/no version 6/);
});

test('rows in a Roaring bitmap are deleted', async () => {
  const { thousand } = await valuesOf(await openTable(sourcesOf(BITMAP)));
  expect(thousand).toEqual([...upTo(70), ...Array(9).fill(69)].map(String));
});

test('a Roaring bitmap may hold runs', () => {
  // The cookie, two containers, and a byte that marks the first as runs; the keys and sizes; then the containers.
  const words = (...values) => [...new Uint8Array(Uint16Array.from(values).buffer)];
  const bytes = Uint8Array.from([...words(12347, 1), 1, ...words(0, 3, 2, 0), ...words(2, 5, 2, 9, 0), ...words(7)]);
  expect([...readRoaring(bytes, 5)]).toEqual([5, 6, 7, 9, 2 * 65_536 + 7]);
});

test('live rows map to the stored rows that are not deleted', () => {
  const property = fc.property(
    fc.uniqueArray(fc.nat(29), { maxLength: 20 }),
    fc.nat(9),
    fc.nat(30),
    (gone, start, length) => {
      const live = upTo(30).filter((row) => !gone.includes(row));
      const end = Math.min(start + length, live.length);
      const stored = storedRanges([{ start, end }], Uint32Array.from(gone).sort());
      expect(stored.flatMap((range) => upTo(range.end).slice(range.start))).toEqual(live.slice(start, end));
    },
  );
  fc.assert(property);
});

test('a missing file is named', async () => {
  await expect(valuesOf(await openTable(sourcesOf(without(/^_deletions/))))).rejects.toThrow(
    /_deletions\/0-.* is missing/,
  );
});

test('an unknown feature flag is named', async () => {
  const body = message({ 3: 9, 9: 1 + 4096 });
  const manifest = Buffer.concat([Buffer.of(body.length, 0, 0, 0), body, Buffer.alloc(12), Buffer.from('LANC')]);
  await expect(openTable(sourcesOf([...HISTORY, ['_versions/9.manifest', manifest]]))).rejects.toThrow(/flag 4096/);
});

describe('without a listing', () => {
  const openUnlisted = (files, options = {}) =>
    openUnlistedLanceDataset(
      'table.lance',
      async (path) => files.get(path) && new SourceReader(memorySource(files.get(path), path), DEAR_BYTES),
      options,
    );
  const cleaned = without(/_versions\/[12]\./);

  test.each([
    ['version 1', HISTORY, 5],
    ['names that count down', BITMAP, 2],
    ['a version 1 that a clean-up spared', without(/_versions\/[234]\./), 5],
    ['a stale hint', new Map([...cleaned, ['_versions/latest_version_hint.json', Buffer.from('{"version":3}')]]), 5],
    ['_latest.manifest', new Map([...cleaned, ['_latest.manifest', HISTORY.get('_versions/4.manifest')]]), 5],
  ])('the latest version is found from %s', async (_, files, latest) => {
    expect((await openUnlisted(files)).version).toBe(latest);
  });

  test('with nothing to count from, the version must be named', async () => {
    await expect(openUnlisted(cleaned)).rejects.toThrow(/cannot be listed.*name the version/);
    const table = await openUnlisted(cleaned, { version: 4 });
    expect((await valuesOf(table)).id).toHaveLength(24);
    expect((await table.versions?.())?.map(({ number }) => number)).toEqual([3, 4, 5]);
  });
});

test.each([
  ['manifest', HISTORY, /5\.manifest/],
  ['Arrow deletion file', HISTORY, /\.arrow/],
  ['bitmap', BITMAP, /\.bin/],
])('a damaged %s gives values or a DataError', { timeout: 0 }, async (_, files, pattern) => {
  const [[path, bytes]] = [...files].filter(([name]) => pattern.test(name));
  let refused = 0;
  for (const damaged of mutations(bytes, 60)) {
    try {
      await collect(batchesOf(await openTable(sourcesOf(new Map([...files, [path, damaged]])))));
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(0);
});
