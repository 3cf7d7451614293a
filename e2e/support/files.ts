// Files for the tests, written by DuckDB so that no expected value comes from our own code.

import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { test } from '@playwright/test';

const database = DuckDBInstance.create().then((instance) => instance.connect());

/** Playwright empties its output folder before each run. */
function newPath(name: string): string {
  const { outputDir } = test.info().project;
  mkdirSync(outputDir, { recursive: true });
  return join(mkdtempSync(join(outputDir, 'file-')), name);
}

export async function query(sql: string): Promise<Record<string, unknown>[]> {
  return (await (await database).runAndReadAll(sql)).getRowObjectsJson();
}

/** Writes the result of `select` and returns the file's path. `options` are those of DuckDB's COPY. */
export async function parquetFile(name: string, select: string, options = ''): Promise<string> {
  const path = newPath(name);
  await query(`copy (${select}) to '${path}' (format parquet${options && `, ${options}`})`);
  return path;
}

export function fileOf(name: string, content: string | Uint8Array): string {
  const path = newPath(name);
  writeFileSync(path, content);
  return path;
}

/** Overwrites the pages of one column in one row group. */
export async function damageColumn(path: string, column: string, rowGroup = 0): Promise<void> {
  const [{ start, size }] = await query(`
    select coalesce(dictionary_page_offset, data_page_offset) as start, total_compressed_size as size
    from parquet_metadata('${path}') where path_in_schema = '${column}' and row_group_id = ${rowGroup}`);
  writeFileSync(path, readFileSync(path).fill(0xff, Number(start), Number(start) + Number(size)));
}
