import type { RecordBatch } from 'apache-arrow';
import { DataError, located } from '../errors.ts';
import type { Range } from '../io/ranges.ts';
import { DEFAULT_CHUNK, type Table } from '../table/table.ts';
import { selectColumns } from './columns.ts';
import type { ScanOptions } from './dataset.ts';
import { unshredded } from './variants.ts';

export async function* scanTable(stored: Table, options: ScanOptions = {}): AsyncGenerator<RecordBatch> {
  const { chunkSize = DEFAULT_CHUNK.chunkSize, filter, signal } = options;
  try {
    signal?.throwIfAborted();
    if (!(chunkSize >= 1)) throw new DataError('query', `chunkSize must be at least 1, not ${chunkSize}.`);
    const table = options.variants === 'shredded' ? stored : await unshredded(stored);
    const columns = selectColumns(table.schema.fields, options.columns);
    const rows = selectRows(table.numRows, options.rows);
    const request = { ...DEFAULT_CHUNK, columns, rows, chunkSize: Math.floor(chunkSize), signal };
    if (!filter?.trim()) return yield* table.read(request);
    const { readWhere } = await import('../query/read.ts');
    yield* readWhere(stored, { filter }, { ...request, within: rows[0] ?? { start: 0, end: 0 } }, table);
  } catch (error) {
    throw located(error, stored.name);
  }
}

/** A window may reach past the last row. */
function selectRows(numRows: number, { start, end }: Range = { start: 0, end: numRows }): Range[] {
  if (!Number.isInteger(start) || !(Number.isInteger(end) || end === Infinity) || start < 0 || end < start) {
    throw new DataError('query', `rows must be whole numbers with 0 <= start <= end, not ${start} and ${end}.`);
  }
  return start < Math.min(end, numRows) ? [{ start, end: Math.min(end, numRows) }] : [];
}
