import type { RecordBatch } from 'apache-arrow';
import { releaseBatch } from '../arrow/release.ts';
import { located } from '../errors.ts';
import type { ColumnPath } from '../table/path.ts';
import { DEFAULT_CHUNK, type ReadRequest, type Table } from '../table/table.ts';
import type { ColumnProfile } from './profile.ts';
import { createProfiler } from './profiler.ts';

/** The most that a path takes is about 8 MB, which it reaches at this many rows. */
const FULL_ROWS = 2 ** 17;
const FULL_PATHS = 16;
const MOST_PATHS = 256;

/** How many paths one profiler should take, to stay within about 128 MB. */
export const pathsPerPass = (numRows: number): number =>
  Math.min(MOST_PATHS, Math.floor((FULL_PATHS * FULL_ROWS) / Math.min(numRows, FULL_ROWS)));

export interface ProfileOptions {
  /** Gives the rows to profile, such as those that match a filter. By default, all that are asked for. */
  readonly read?: (request: ReadRequest) => AsyncIterable<RecordBatch>;
  readonly maxBins?: number;
  readonly signal?: AbortSignal;
}

/** The finished profile of each path in turn, on this thread. The table's rows must have been counted. */
export async function* profileTable(
  table: Table,
  paths: readonly ColumnPath[],
  { read = (request) => table.read(request), maxBins, signal }: ProfileOptions = {},
): AsyncGenerator<ColumnProfile> {
  const rows = table.numRows > 0 ? [{ start: 0, end: table.numRows }] : [];
  const step = pathsPerPass(table.numRows);
  for (let first = 0; first < paths.length; first += step) {
    const profiler = await createProfiler(table.schema, paths.slice(first, first + step));
    try {
      const request = { ...DEFAULT_CHUNK, columns: profiler.columns, rows, keepDictionaries: true, signal };
      for await (const batch of read(request)) {
        profiler.add(batch);
        releaseBatch(batch);
      }
      yield* profiler.snapshot({ isDone: true, maxBins });
    } catch (error) {
      throw located(error, table.name);
    } finally {
      profiler.release();
    }
  }
}
