import type { Data, RecordBatch, Schema } from 'apache-arrow';
import { makeBatch } from '../../arrow/batch.ts';
import { corrupt, located, unsupported } from '../../errors.ts';
import { yieldToEventLoop } from '../../io/event-loop.ts';
import { type Range, totalLength } from '../../io/ranges.ts';
import type { ReadRequest } from '../../table/table.ts';
import { slotBytes } from './arrays.ts';
import { COMFORT, type Limits, rowsWithin } from './column.ts';
import { withJsonText } from './json.ts';
import { loadLanceWasm } from './kernels.ts';
import { type Leaf, leafName, leavesFor } from './leaves.ts';
import { mergeLeafArrays } from './merge.ts';
import { RowQueue } from './queue.ts';
import type { LanceField } from './schema.ts';
import { openColumn20 } from './v20/column.ts';
import { openColumn21 } from './v21/column.ts';

type LeafIndex = ReadonlyMap<number, readonly Leaf[]>;

/** Small batches are cut from pieces of at least this size, so that a chunk is not decoded for each. */
const MIN_PIECE: Limits = { rows: 8192, bytes: 32 * 2 ** 10 };

/** Any row is as cheap to start at as another, so work is split evenly: into parts of about this size. */
const PART_BYTES = 16 * 2 ** 20;
const MAX_PART_ROWS = 2 ** 20;
const MAX_PARTS = 4096;

/** Where to split `rows` rows that take `bytes` in their files. */
export function evenBoundaries(rows: number, bytes: number): number[] {
  const parts = Math.min(rows, MAX_PARTS, Math.ceil(Math.max(bytes / PART_BYTES, rows / MAX_PART_ROWS)));
  return Array.from({ length: parts }, (_, part) => Math.floor((part * rows) / parts));
}

/** Reads `fields`, which `schema` describes, from leaves that lie side by side: those of a file or of a fragment. */
export async function* scanLeaves(
  index: LeafIndex,
  fields: readonly LanceField[],
  schema: Schema,
  { rows, chunkSize, chunkBytes, signal }: ReadRequest,
): AsyncGenerator<RecordBatch> {
  refuseUnreadable(fields);
  const leaves = leavesFor(fields, index);
  const limits = {
    rows: Math.max(chunkSize, MIN_PIECE.rows),
    bytes: Math.max(chunkBytes / leaves.length, MIN_PIECE.bytes),
  };
  const queues = leaves.map((leaf) => new RowQueue(readLeaf(leaf, rows, limits, signal)));
  const absent = absentBytes(fields, index);
  const bytesOf = (count: number): number => queues.reduce((sum, queue) => sum + queue.bytesOf(count), count * absent);

  for (let left = totalLength(rows); left > 0; ) {
    await yieldToEventLoop(signal);
    const goal = Math.min(left, chunkSize);
    const ready = (): number => queues.reduce((least, queue) => Math.min(least, queue.rows), goal);
    for (let count = ready(); count === 0 || (count < goal && bytesOf(count) < chunkBytes); count = ready()) {
      await Promise.all(queues.filter((queue) => queue.rows === count).map((queue) => queue.pull()));
    }
    const count = bytesOf(ready()) <= chunkBytes ? ready() : rowsWithin(ready(), chunkBytes, bytesOf);
    const leafArrays = leaves.map(({ path }, i) => ({ stored: path[0], data: queues[i].take(count) }));
    left -= count;
    yield makeBatch(schema, mergeLeafArrays(fields, leafArrays, count), count);
  }
}

async function* readLeaf(
  leaf: Leaf,
  rows: readonly Range[],
  limits: Limits,
  signal: AbortSignal | undefined,
): AsyncGenerator<Data, void> {
  const { reader, version, numRows } = leaf.file;
  const place = `${reader.name}, column \`${leafName(leaf)}\``;
  try {
    refuseUnreadable([leaf.path[0]]);
    const context = { wasm: await loadLanceWasm(), reader, signal, place };
    const column = await (version === '2.0' ? openColumn20 : openColumn21)(context, leaf);
    if (column.numRows !== numRows) throw corrupt(`the column has ${column.numRows} rows, but the file ${numRows}`);
    for await (const data of column.read(rows, limits)) yield withJsonText(leaf.path[0], data);
  } catch (error) {
    throw located(error, place, COMFORT);
  }
}

function refuseUnreadable(fields: readonly LanceField[]): void {
  for (const { field, refusal, children } of fields) {
    if (refusal) throw unsupported(`${refusal} of \`${field.name}\``, 'The other columns can still be read.');
    refuseUnreadable(children);
  }
}

/** The bytes in each row of the fields that no leaf holds, and that come as nulls. */
const absentBytes = (fields: readonly LanceField[], index: LeafIndex): number =>
  fields.reduce(
    (sum, { id, field, children }) => sum + (index.has(id) ? absentBytes(children, index) : slotBytes(field.type)),
    0,
  );
