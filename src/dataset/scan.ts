import type { RecordBatch } from 'apache-arrow';
import { DataError, located } from '../errors.ts';
import type { Range } from '../io/ranges.ts';
import { DEFAULT_CHUNK, type Table } from '../table/table.ts';
import { selectColumns } from './columns.ts';
import type { ScanOptions } from './dataset.ts';

export async function* scanTable(table: Table, options: ScanOptions = {}): AsyncGenerator<RecordBatch> {
  const { chunkSize = DEFAULT_CHUNK.chunkSize, signal } = options;
  try {
    signal?.throwIfAborted();
    if (!(chunkSize >= 1)) throw new DataError('query', `chunkSize must be at least 1, not ${chunkSize}.`);
    const columns = selectColumns(table.schema.fields, options.columns);
    const rows = selectRows(table.numRows, options.rows);
    yield* table.read({ ...DEFAULT_CHUNK, columns, rows, chunkSize: Math.floor(chunkSize), signal });
  } catch (error) {
    throw located(error, table.name);
  }
}

/** A window may reach past the last row. */
function selectRows(numRows: number, { start, end }: Range = { start: 0, end: numRows }): Range[] {
  if (!Number.isInteger(start) || !(Number.isInteger(end) || end === Infinity) || start < 0 || end < start) {
    throw new DataError('query', `rows must be whole numbers with 0 <= start <= end, not ${start} and ${end}.`);
  }
  return start < Math.min(end, numRows) ? [{ start, end: Math.min(end, numRows) }] : [];
}
