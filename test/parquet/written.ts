import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBConnection } from '@duckdb/node-api';
import { Field } from 'apache-arrow';
import { makeBatch, makeSchema } from '../../src/arrow/batch.ts';
import { write } from '../../src/export/index.ts';
import { open } from '../../src/index.ts';
import { collect, memorySource } from '../read.ts';

/** The Parquet file of one column `x`, with a batch for each of `arrays`. */
export async function writtenColumn(arrays, { field = new Field('x', arrays[0].type, true), ...options } = {}) {
  const schema = makeSchema([field]);
  async function* batches() {
    for (const data of arrays) yield makeBatch(schema, [data], data.length);
  }
  return Buffer.concat(await collect(write('parquet', schema, batches(), options)));
}

/** A file of any format, as our Parquet. */
export async function rewritten(bytes, options = {}) {
  const dataset = await open(memorySource(bytes));
  return Buffer.concat(await collect(write('parquet', dataset.schema, dataset.scan(), options)));
}

/** DuckDB's rows for `sql`, in which FILE stands for a file of these bytes. */
export async function askDuckdb(bytes, sql) {
  const folder = mkdtempSync(join(tmpdir(), 'marquetry-'));
  const connection = await DuckDBConnection.create();
  try {
    const path = join(folder, 'in.parquet');
    writeFileSync(path, bytes);
    return (await connection.runAndReadAll(sql.replaceAll('FILE', `'${path}'`))).getRowsJson();
  } finally {
    connection.closeSync();
    rmSync(folder, { recursive: true });
  }
}
