import type { Data, Field, RecordBatch } from 'apache-arrow';
import { runsOf } from '../../src/arrow/runs.ts';
import { take } from '../../src/arrow/take.ts';
import { isVariant } from '../../src/arrow/variant-field.ts';
import { byRow, pathReader } from '../../src/compute/path-reader.ts';
import { located } from '../../src/errors.ts';
import type { Range } from '../../src/io/ranges.ts';
import { listField, pathField } from '../../src/paths/field.ts';
import { type ColumnPath, hasAnyStep } from '../../src/table/path.ts';
import { projectionOf } from '../../src/table/projection.ts';
import { DEFAULT_CHUNK, type Table } from '../../src/table/table.ts';
import { explainedFields } from '../../src/values/meaning/fields.ts';

/** One grid column, read by itself. */
export interface ColumnScan {
  /** With what the file says that it means. */
  readonly field: Field;
  scan(rows: Range): AsyncIterable<Data>;
  /** The rows with these numbers, in runs of neighbours among them. Those at hand come after every `millis`. */
  pick(rows: ArrayLike<number>, millis: number): AsyncIterable<CellRun>;
}

export interface CellRun {
  readonly start: number;
  readonly data: Data;
}

/** Small, so that large values come a few at a time. */
const PICKED_BATCH_BYTES = 2 ** 20;

export async function columnScan(table: Table, source: ColumnPath, signal: AbortSignal): Promise<ColumnScan> {
  const { field, needs, extract } = await pathReader(table.schema, source);
  const columns = projectionOf(needs);
  const explained = isVariant(field) ? field : pathField(explainedFields(table.schema), source);
  const cellField = hasAnyStep(source) ? listField(explained) : explained;
  const cellsOf = (batch: RecordBatch): Data => byRow(extract(batch, columns), cellField.type, batch.numRows);
  async function* scan(rows: Range): AsyncGenerator<Data> {
    try {
      // A worker that has replaced another while the rows were being counted knows fewer of them.
      if (rows.end > table.numRows) await table.counter?.count({ signal });
      for await (const batch of table.read({ ...DEFAULT_CHUNK, columns, rows: [rows], signal })) yield cellsOf(batch);
    } catch (error) {
      throw located(error, table.name);
    }
  }
  async function* pick(rows: ArrayLike<number>, millis: number): AsyncGenerator<CellRun> {
    const { readInParts } = await import('../../src/compute/sort/read-in-order.ts');
    const request = { ...DEFAULT_CHUNK, chunkBytes: PICKED_BATCH_BYTES, columns, signal };
    let since = performance.now();
    const isDue = (): boolean => performance.now() - since >= millis;
    try {
      for await (const { batch, members, places } of readInParts(table, rows, request, isDue)) {
        const [cells, runs] = [cellsOf(batch), runsOf(members, rows.length)];
        for (let run = 0, done = 0; run < runs.length; done += runs[run + 1], run += 2)
          yield { start: runs[run], data: take(cells, places.subarray(done, done + runs[run + 1])) };
        since = performance.now();
      }
    } catch (error) {
      throw located(error, table.name);
    }
  }
  return { field: cellField, scan, pick };
}
