import type { Data, RecordBatch } from 'apache-arrow';
import { makeBatch, schemaOf } from '../../arrow/batch.ts';
import { gather } from '../../arrow/gather.ts';
import { located } from '../../errors.ts';
import { yieldToEventLoop } from '../../io/event-loop.ts';
import { mergeRanges, partsWith, type Range, rangesWithin, totalLength } from '../../io/ranges.ts';
import type { SourceReader } from '../../io/reader.ts';
import type { ReadRequest } from '../../table/table.ts';
import { readArray } from './arrays/read.ts';
import { Bodies, limitFor, type OpenBatch } from './bodies.ts';
import { type Column, projectColumns, withDescendants } from './columns.ts';
import type { IpcFile } from './file.ts';

/** Unwanted rows of this many bytes cost less to decode than a window of their own does. */
const MIN_GAP_BYTES = 512;
/** Thrown to give up a window whose rows turn out to be far larger than the average. */
const OVER_BUDGET = Symbol();

/** Rows of one batch that are decoded together, and those among them that are wanted, counted from the first. */
interface Window {
  readonly batch: OpenBatch;
  readonly number: number;
  readonly rows: Range;
  readonly wanted: readonly Range[];
}

export async function* scanFile(file: IpcFile, request: ReadRequest): AsyncGenerator<RecordBatch> {
  const columns = projectColumns(file.columns.roots, request.columns);
  const schema = schemaOf(columns, file.schema.metadata);

  async function decode(window: Window): Promise<RecordBatch | undefined> {
    const arrays = await readWindow(file, window, columns, request.chunkBytes);
    return arrays && makeBatch(schema, arrays, totalLength(window.wanted));
  }

  async function* finish(window: Window, decoding: ReturnType<typeof decode>): AsyncGenerator<RecordBatch> {
    const batch = await decoding;
    await yieldToEventLoop(request.signal);
    if (batch) yield batch;
    else for (const half of halvesOf(window)) yield* finish(half, decode(half));
  }

  // Each window is started before the last is handed on, so that reading overlaps with the caller's work.
  let previous: AsyncIterable<RecordBatch> | RecordBatch[] = [];
  for await (const window of windowsOf(file, columns, request)) {
    const decoding = decode(window);
    // A failure is thrown when its turn comes.
    decoding.catch(() => {});
    yield* previous;
    previous = finish(window, decoding);
  }
  yield* previous;
}

async function* windowsOf(file: IpcFile, columns: readonly Column[], request: ReadRequest): AsyncGenerator<Window> {
  const { reader } = file;
  const bodies = new Bodies(file, request.signal);
  const arrays = columns.flatMap(withDescendants);
  const parts = [...partsWith(file.directory.batches, request.rows)];
  const entries = parts.map(([entry]) => entry);
  for (const [at, [entry, ranges, number]] of parts.entries()) {
    let close: (() => void) | undefined;
    try {
      await fetchSmallBatches(reader, entries, at, request.signal);
      const batch = await bodies.open(entry, file.columns);
      close = batch.close;
      const bytes = arrays.reduce((sum, column) => sum + storedBytes(batch, column), 0);
      const rowBytes = Math.max(1, bytes / (entry.rows.end - entry.rows.start));
      const step = Math.max(1, Math.min(request.chunkSize, Math.floor(request.chunkBytes / rowBytes)));
      for (const { start, end } of mergeRanges(ranges, Math.max(reader.cost.gap, MIN_GAP_BYTES) / rowBytes)) {
        for (let first = start; first < end; first += step) {
          const rows = { start: first, end: Math.min(end, first + step) };
          const wanted = rangesWithin(ranges, rows);
          if (wanted.length > 0) yield { batch, number, rows, wanted };
        }
      }
    } catch (error) {
      throw located(error, `${reader.name}, batch ${number}`, 'the other batches can still be read');
    } finally {
      close?.();
    }
  }
}

const storedBytes = ({ header }: OpenBatch, column: Column): number => totalLength(header.arrayOf(column).buffers);

/** Where a request costs more than a whole batch, brings this one and its wanted neighbours into the cache at once. */
async function fetchSmallBatches(
  reader: SourceReader,
  batches: Range[],
  at: number,
  signal?: AbortSignal,
): Promise<void> {
  const { gap, fullRead } = reader.cost;
  let { start, end } = batches[at];
  if (end - start > gap || reader.cachedFrom(start, end - start)) return;
  for (let next = at + 1; next < batches.length; next++) {
    const entry = batches[next];
    if (entry.start < end || entry.end - end > gap || entry.end - start > fullRead) break;
    end = entry.end;
  }
  await reader.read(start, end - start, signal);
}

/** The wanted rows of each column, or undefined if they would take too many bytes. */
async function readWindow(
  file: IpcFile,
  { batch, number, rows, wanted }: Window,
  columns: readonly Column[],
  chunkBytes: number,
): Promise<Data[] | undefined> {
  const length = rows.end - rows.start;
  let left = 2 * chunkBytes;
  const spendBudget = (bytes: number): void => {
    left -= bytes;
    if (left < 0) throw OVER_BUDGET;
  };
  const body = { ...batch, spend: length === 1 ? limitFor('a row') : spendBudget };
  const runs =
    totalLength(wanted) < length && Int32Array.from(wanted.flatMap(({ start, end }) => [start, end - start]));

  async function readColumn(column: Column): Promise<Data> {
    try {
      const data = await readArray(body, column, rows);
      return runs ? gather([{ data, runs }]) : data;
    } catch (error) {
      const place = `${file.reader.name}, column \`${column.path}\`, batch ${number}`;
      throw located(error, place, 'the other columns can still be read');
    }
  }

  try {
    return await Promise.all(columns.map(readColumn));
  } catch (error) {
    if (error === OVER_BUDGET) return undefined;
    throw error;
  }
}

function halvesOf(window: Window): Window[] {
  const { start, end } = window.rows;
  const middle = Math.floor((start + end) / 2);
  return [
    { start, end: middle },
    { start: middle, end },
  ]
    .map((rows) => ({
      ...window,
      rows,
      wanted: rangesWithin(window.wanted, { start: rows.start - start, end: rows.end - start }),
    }))
    .filter(({ wanted }) => wanted.length > 0);
}
