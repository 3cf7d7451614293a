import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { collect } from '../../test/read.ts';
import { openTable } from '../dataset/open.ts';
import { write } from './index.ts';
import { readStrictly } from './view.ts';

const ID = { column: 0, steps: ['id'] };

async function exported(format, lines, columns) {
  const table = await openTable(new Blob([lines]), { markBadRows: true });
  await table.counter.count({});
  const { schema, batches } = await readStrictly(table, { columns });
  return new Blob(await collect(write(format, schema, batches)));
}

test.each(['parquet', 'lance', 'arrow'])('paths leave as plain Variants in %s', async (format) => {
  const tags = { column: 0, steps: ['tags', { any: true }] };
  const { schema } = await openTable(await exported(format, '{"id": 1, "tags": [2]}\n{}\n', [ID, tags]));
  for (const { metadata } of [schema.fields[0], schema.fields[1].type.children[0]])
    expect(Object.fromEntries(metadata)).toEqual({ 'ARROW:extension:name': 'arrow.parquet.variant' });
});

test('a line that is not JSON fails an export of paths, rather than giving nulls', async () => {
  await expect(exported('csv', '{"id": 1}\n{"id": oops}\n', [ID])).rejects.toThrow(/line 2/);
});

test("a Parquet file names the package's version as its writer", async () => {
  const { writer } = await openTable(await exported('parquet', '{"id": 1}\n', [ID]));
  expect(writer).toBe(`marquetry version ${version}`);
});
