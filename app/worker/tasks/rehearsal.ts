import type { Data } from 'apache-arrow';
import { openTable } from '../../../src/dataset/open.ts';
import { once, readAsset } from '../../../src/kernels/load.ts';
import { DEFAULT_CHUNK, type Table } from '../../../src/table/table.ts';
import type { TaskContext } from '../tasks.ts';
import { readChunks } from './cells.ts';

/** The same rows in the two usual codecs, from scripts/make-samples.ts. */
const FILES = [
  new URL('../../rehearsal/snappy.parquet', import.meta.url),
  new URL('../../rehearsal/zstd.parquet', import.meta.url),
];

const loadFiles = once(() => Promise.all(FILES.map(async (url) => new File([await readAsset(url)], 'rehearsal'))));

async function readScreen(table: Table, rows: number, signal: AbortSignal): Promise<void> {
  const request = { start: 0, needed: rows, end: rows };
  const context = { table, signal, emit: async (): Promise<void> => {} };
  await Promise.all(
    table.schema.fields.map((_, column) => readChunks({ source: { column, steps: [] }, request }, context)),
  );
}

/** Reads small files of our own as a first screen would be read, and gives their rows as a struct. Needs no open table. */
export async function read(rows: number, { signal }: TaskContext): Promise<Data> {
  const tables = await Promise.all((await loadFiles()).map((file) => openTable(file, { signal })));
  for (const table of tables) await readScreen(table, rows, signal);
  const columns = tables[0].schema.fields.map((_, index) => ({ index }));
  for await (const { data } of tables[0].read({ ...DEFAULT_CHUNK, columns, rows: [{ start: 0, end: rows }], signal }))
    return data;
  throw new RangeError('The rehearsal has no rows.');
}
