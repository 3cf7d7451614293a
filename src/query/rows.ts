// Reading rows by number, in any order.

import { type Data, makeData, type RecordBatch } from 'apache-arrow';
import { makeBatch, makeSchema } from '../arrow/batch.ts';
import { concat } from '../arrow/concat.ts';
import { DataError } from '../errors.ts';
import { breathe } from '../io/breathe.ts';
import { type Projection, projectFields } from '../table/projection.ts';
import { DEFAULT_CHUNK, type Table } from '../table/table.ts';
import { type RowsRequest, readAscending, takeRows } from './read.ts';
import { keysOf } from './sort/keys.ts';
import { sortedOrder } from './sort/radix.ts';
import type { SortedRows } from './sort/sort.ts';

/** What one pass of `readInOrder` may hold; twice that while its batches are joined. */
const PASS_BYTES = 256 * 2 ** 20;
/** What a pass needs for each row beside its values. */
const ROW_BYTES = 40;

/** Rows in file order, and where each of those that were asked for is among them. */
interface Held {
  readonly batch: RecordBatch;
  readonly places: Int32Array;
}

/** One batch of `rows`, in the order given. Each page that holds any of them is read once. */
export async function readRows(
  table: Table,
  columns: readonly Projection[],
  rows: ArrayLike<number>,
  signal?: AbortSignal,
): Promise<RecordBatch> {
  if (rows.length === 0) {
    const fields = projectFields(table.schema.fields, columns);
    return makeBatch(
      makeSchema(fields),
      fields.map(({ type }) => makeData({ type })),
      0,
    );
  }
  const { batch, places } = (await hold(table, rows, { ...DEFAULT_CHUNK, columns, signal }, Infinity)) as Held;
  return takeRows(batch, places);
}

/** As `readRows`, for any number of rows: each pass over the file gathers as many of the next as fit in `passBytes`. */
export async function* readInOrder(
  table: Table,
  rows: SortedRows['rows'],
  request: RowsRequest,
  passBytes = PASS_BYTES,
): AsyncGenerator<RecordBatch> {
  if (rows.length === 0) return;
  let rowBytes = bytesPerRow(await readRows(table, request.columns, rows.subarray(0, 1), request.signal));
  for (let start = 0; start < rows.length; ) {
    const part = rows.subarray(start, start + Math.max(1, Math.floor((0.8 * passBytes) / (rowBytes + ROW_BYTES))));
    const held = await hold(table, part, request, part.length > 1 ? passBytes : Infinity);
    if (!held) {
      rowBytes = 2 * (rowBytes + ROW_BYTES);
      continue;
    }
    rowBytes = bytesPerRow(held.batch);
    const step = Math.max(1, Math.min(request.chunkSize, Math.floor(request.chunkBytes / rowBytes)));
    for (let at = 0; at < part.length; at += step) {
      await breathe(request.signal);
      yield takeRows(held.batch, held.places.subarray(at, at + step));
    }
    start += part.length;
  }
}

const bytesPerRow = ({ data, numRows }: RecordBatch): number => data.byteLength / numRows;

/** Undefined if the rows take more than `budget` bytes. */
async function hold(
  table: Table,
  rows: ArrayLike<number>,
  request: RowsRequest,
  budget: number,
): Promise<Held | undefined> {
  const order = await sortedOrder(keysOf({ kind: 'floats', numbers: rows }, rows.length), rows.length, request.signal);
  const ascending = new Float64Array(rows.length);
  const places = new Int32Array(rows.length);
  let count = 0;
  for (const i of order) {
    if (!(Number.isInteger(rows[i]) && rows[i] >= 0 && rows[i] < table.numRows))
      throw new DataError('query', `there is no row ${rows[i]}.`);
    if (count === 0 || ascending[count - 1] !== rows[i]) ascending[count++] = rows[i];
    places[i] = count - 1;
  }
  const batches: RecordBatch[] = [];
  let bytes = 0;
  for await (const batch of readAscending(table, ascending.subarray(0, count), request)) {
    bytes += batch.data.byteLength;
    if (bytes > budget) return undefined;
    batches.push(batch);
  }
  const [{ schema }] = batches;
  const columns = schema.fields.map((_, i): Data => concat(batches.map(({ data }) => data.children[i])));
  return { batch: makeBatch(schema, columns, count), places };
}
