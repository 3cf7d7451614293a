import type { Data } from 'apache-arrow';
import { isBadLinesField } from '../../../src/arrow/bad-lines.ts';
import { CHANGE_COLUMN, holdsOldValues } from '../../../src/compute/compare/marks.ts';
import type { Range } from '../../../src/io/ranges.ts';
import type { TaskContext } from '../../../src/parallel/tasks.ts';
import { type ColumnPath, wholeColumn } from '../../../src/table/path.ts';
import type { Table } from '../../../src/table/table.ts';
import type { Cell } from '../cell.ts';
import { type ColumnScan, columnScan } from '../column-scan.ts';
import type { ChunkReceiver, ChunkRequest } from '../protocol.ts';
import { type ChunkSource, sendChunks } from '../read-chunks.ts';

/** Picked rows that have been read wait no longer than this for the others. */
const PATIENCE_MILLIS = 100;

/** The cells that other columns have a say in: those of a comparison that changed, and those of a bad line. */
async function specialCells(
  { schema: { fields }, sides }: Table,
  { column, steps }: ColumnPath,
  rows: Range,
  scanOf: (path: ColumnPath) => Promise<ChunkSource>,
): Promise<((row: number) => Cell | undefined) | undefined> {
  if (sides) {
    if (steps.length > 0 || !(column === CHANGE_COLUMN || holdsOldValues(fields[column + 1]))) return undefined;
    const { changedCells } = await import('../changed-cells.ts');
    const cells = await changedCells(column, fields[column].name, rows, (position) => scanOf(wholeColumn(position)));
    return (row) => cells[row - rows.start];
  }
  const marks = fields.findIndex(isBadLinesField);
  if (marks < 0) return undefined;
  const { field, scan } = await scanOf(wholeColumn(marks));
  const bad = await (await import('../bad-rows.ts')).badCells(field, scan(rows), rows.start);
  return (row) => bad.get(row);
}

/** `sourceOf` reads a column in the rows that are wanted. */
async function send(
  source: ColumnPath,
  request: ChunkRequest,
  { table, signal, emit }: TaskContext<Parameters<ChunkReceiver>>,
  sourceOf: (scan: ColumnScan) => ChunkSource,
): Promise<void> {
  const scanOf = async (path: ColumnPath): Promise<ChunkSource> => sourceOf(await columnScan(table, path, signal));
  const own = await scanOf(source);
  // If the rows cannot be read, their own column says why.
  const cellAt = await specialCells(table, source, request, scanOf).catch(() => undefined);
  const receive = cellAt ? (await import('../replace-cells.ts')).replacingCells(emit, own.field, cellAt) : emit;
  return sendChunks(own, request, receive, signal);
}

/** Sends rows of one column in the form that the grid shows. */
export async function readChunks(
  { source, request }: { source: ColumnPath; request: ChunkRequest },
  context: TaskContext<Parameters<ChunkReceiver>>,
): Promise<void> {
  await send(source, request, context, ({ field, scan }) => ({ field, scan }));
}

/** As `readChunks`, where the request counts the rows of a view. `rows` are the file's numbers for those requested. */
export async function readPicked(
  { source, request, rows }: { source: ColumnPath; request: ChunkRequest; rows: Uint32Array | Float64Array },
  context: TaskContext<Parameters<ChunkReceiver>>,
): Promise<void> {
  const numbersOf = ({ start, end }: Range): ArrayLike<number> =>
    rows.subarray(start - request.start, end - request.start);
  await send(source, request, context, ({ field, pick }) => ({
    field,
    pick: (range) => pick(numbersOf(range), PATIENCE_MILLIS),
    async *scan(range): AsyncGenerator<Data> {
      for await (const { data } of pick(numbersOf(range), Infinity)) yield data;
    },
  }));
}

/** One whole value, as an array of one row. */
export async function readValue(
  { source, row }: { source: ColumnPath; row: number },
  { table, signal }: TaskContext,
): Promise<Data> {
  // A Variant's marks tell how its own file stores it.
  const isStored = source.column < table.schema.fields.length - (table.computed?.length ?? 0);
  const stored = (isStored && (await table.storedAt?.(row, signal))) || { table, row };
  const { scan } = await columnScan(stored.table, source, signal);
  for await (const data of scan({ start: stored.row, end: stored.row + 1 })) return data;
  throw new RangeError(`There is no row ${row}.`);
}
