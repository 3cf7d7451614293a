import { type Data, type Field, makeData, type RecordBatch } from 'apache-arrow';
import { located } from '../../src/errors.ts';
import { type Extracted, pathReader } from '../../src/paths/path-reader.ts';
import type { ColumnPath } from '../../src/table/path.ts';
import { projectionOf } from '../../src/table/projection.ts';
import { DEFAULT_CHUNK, type Table } from '../../src/table/table.ts';
import { hasManyValues, listField } from '../cells/list-field.ts';
import type { RowRange } from './protocol.ts';

/** One grid column, read by itself. */
export interface ColumnScan {
  readonly field: Field;
  scan(rows: RowRange): AsyncIterable<Data>;
  /** The rows with these numbers, in the order given. */
  pick(rows: ArrayLike<number>): Promise<Data>;
}

function listsOf(item: Field, { data, parents }: Extracted, length: number): Data {
  const valueOffsets = new Int32Array(length + 1);
  for (const row of parents ?? []) valueOffsets[row + 1]++;
  for (let row = 0; row < length; row++) valueOffsets[row + 1] += valueOffsets[row];
  return makeData({ type: listField(item).type, length, valueOffsets, child: data });
}

export async function columnScan(table: Table, source: ColumnPath, signal: AbortSignal): Promise<ColumnScan> {
  const { field, needs, extract } = await pathReader(table.schema, source);
  const columns = projectionOf(needs);
  const isList = hasManyValues(source);
  function cellsOf(batch: RecordBatch): Data {
    const extracted = extract(batch, columns);
    return isList ? listsOf(field, extracted, batch.numRows) : extracted.data;
  }
  async function* scan(rows: RowRange): AsyncGenerator<Data> {
    try {
      // A worker that has replaced another while the rows were being counted knows fewer of them.
      if (rows.end > table.numRows) await table.counter?.count({ signal });
      for await (const batch of table.read({ ...DEFAULT_CHUNK, columns, rows: [rows], signal })) yield cellsOf(batch);
    } catch (error) {
      throw located(error, table.name);
    }
  }
  async function pick(rows: ArrayLike<number>): Promise<Data> {
    const { readRows } = await import('../../src/query/rows.ts');
    try {
      return cellsOf(await readRows(table, columns, rows, signal));
    } catch (error) {
      throw located(error, table.name);
    }
  }
  return { field: isList ? listField(field) : field, scan, pick };
}
