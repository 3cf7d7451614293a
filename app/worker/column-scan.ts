import type { Data, Field } from 'apache-arrow';
import { located } from '../../src/errors.ts';
import { pathReader } from '../../src/paths/path-reader.ts';
import type { ColumnPath } from '../../src/table/path.ts';
import { projectionOf } from '../../src/table/projection.ts';
import { DEFAULT_CHUNK, type Table } from '../../src/table/table.ts';
import type { RowRange } from './protocol.ts';

/** One grid column, read by itself. */
export interface ColumnScan {
  readonly field: Field;
  scan(rows: RowRange): AsyncIterable<Data>;
  /** The rows with these numbers, in the order given. */
  pick(rows: ArrayLike<number>): Promise<Data>;
}

export async function columnScan(table: Table, source: ColumnPath, signal: AbortSignal): Promise<ColumnScan> {
  const { field, needs, extract } = await pathReader(table.schema, source);
  const columns = projectionOf(needs);
  async function* scan(rows: RowRange): AsyncGenerator<Data> {
    try {
      // A worker that has replaced another while the rows were being counted knows fewer of them.
      if (rows.end > table.numRows) await table.counter?.count({ signal });
      for await (const batch of table.read({ ...DEFAULT_CHUNK, columns, rows: [rows], signal })) {
        yield extract(batch, columns).data;
      }
    } catch (error) {
      throw located(error, table.name);
    }
  }
  async function pick(rows: ArrayLike<number>): Promise<Data> {
    const { readRows } = await import('../../src/query/rows.ts');
    try {
      return extract(await readRows(table, columns, rows, signal), columns).data;
    } catch (error) {
      throw located(error, table.name);
    }
  }
  return { field, scan, pick };
}
