import type { Data } from 'apache-arrow';
import type { ColumnPath } from '../../../src/table/path.ts';
import { columnScan } from '../column-scan.ts';
import type { ChunkReceiver, ChunkRequest, RowRange } from '../protocol.ts';
import { sendChunks } from '../read-chunks.ts';
import type { TaskContext } from '../tasks.ts';

/** Sends rows of one column in the form that the grid shows. */
export async function readChunks(
  { source, request }: { source: ColumnPath; request: ChunkRequest },
  { table, signal, emit }: TaskContext<Parameters<ChunkReceiver>>,
): Promise<void> {
  await sendChunks(await columnScan(table, source, signal), request, emit, signal);
}

/** As `readChunks`, where the request counts the rows of a view. `rows` are the file's numbers for those requested. */
export async function readPicked(
  { source, request, rows }: { source: ColumnPath; request: ChunkRequest; rows: Uint32Array | Float64Array },
  { table, signal, emit }: TaskContext<Parameters<ChunkReceiver>>,
): Promise<void> {
  const { field, pick } = await columnScan(table, source, signal);
  async function* scan({ start, end }: RowRange): AsyncGenerator<Data> {
    yield await pick(rows.subarray(start - request.start, end - request.start));
  }
  await sendChunks({ field, scan, isScattered: true }, request, emit, signal);
}

/** One whole value, as an array of one row. */
export async function readValue(
  { source, row }: { source: ColumnPath; row: number },
  { table, signal }: TaskContext,
): Promise<Data> {
  const { scan } = await columnScan(table, source, signal);
  for await (const data of scan({ start: row, end: row + 1 })) return data;
  throw new RangeError(`There is no row ${row}.`);
}
