// Which rows a view has, and in what order: its filter, then its duplicates, its sample, its marks, its sort and its limit.

import type { RecordBatch } from 'apache-arrow';
import { overLimit } from '../errors.ts';
import type { Range } from '../io/ranges.ts';
import type { ColumnPath } from '../table/path.ts';
import type { Progress, Table } from '../table/table.ts';
import { collectMatches } from './filter/matches/find.ts';
import { keptByMarks, keptInOrder, type MarkChoice } from './filter/matches/marked.ts';
import { type MatchSet, matchSetOf } from './filter/matches/match-set.ts';
import { type Sample, sampleRows } from './filter/matches/sample.ts';
import { type Query, selectsAll } from './filter/plan.ts';
import { type RowsRequest, readMatches, readWhere } from './filter/read.ts';
import { MAX_SORTED_ROWS } from './sort/memory.ts';
import { readInOrder } from './sort/read-in-order.ts';
import type { SortKey } from './sort/row-keys.ts';
import { isTooMany, sortRows } from './sort/sort.ts';

/** Plain data. */
export interface RowChoice extends Query, MarkChoice {
  /** The rows that the filter is applied to; by default all. */
  readonly within?: Range;
  /** Keeps the rows whose values at these paths are also another's, side by side. */
  readonly duplicates?: readonly ColumnPath[];
  readonly sample?: Sample;
  readonly sort?: readonly SortKey[];
  readonly limit?: number;
}

export interface ChoiceOptions {
  /** The rows that pass the filter and the search, if they have been found already. */
  readonly matches?: MatchSet;
  /** Only the ratio has a meaning: filtering, sorting and reading each have a share of the total. */
  readonly onProgress?: (progress: Progress) => void;
}

/** The chosen rows of `output`, which is `stored` in the form that is wanted. */
export async function* readChosenRows(
  stored: Table,
  output: Table,
  choice: RowChoice,
  given: RowsRequest,
  { matches: found, onProgress }: ChoiceOptions = {},
): AsyncGenerator<RecordBatch> {
  const { within, duplicates, sample, marked, sort = [], limit = Infinity } = choice;
  const request = { ...given, isOnePass: true };
  const { signal } = request;
  if (limit === 0) return;
  if (!found && !duplicates && !sample && !marked && sort.length === 0) {
    if (!selectsAll(choice)) return yield* readWhere(stored, choice, { ...request, within, limit, onProgress }, output);
    const { start, end } = within ?? { start: 0, end: stored.numRows };
    const count = Math.min(end - start, limit);
    const rows = count > 0 ? [{ start, end: start + count }] : [];
    return yield* counted(output.read({ ...given, rows }), count, onProgress);
  }

  const share =
    (from: number, to: number) =>
    ({ done, total }: Progress): void =>
      onProgress?.({ done: from + ((to - from) * done) / Math.max(1, total), total: 100 });
  let matches = found;
  if (!found && (within || !selectsAll(choice)))
    matches = await collectMatches(stored, choice, { rows: within, signal, onProgress: share(0, 10) });
  if (duplicates) {
    const { findDuplicates } = await import('./group/duplicates.ts');
    const rows = await findDuplicates(stored, duplicates, { matches, signal });
    if (!sample && sort.length === 0) {
      const first = keptInOrder(choice, rows).subarray(0, limit);
      return yield* counted(readInOrder(output, first, request), first.length, share(20, 100));
    }
    matches = matchSetOf(rows);
  }
  if (sample) matches = sampleRows(sample, stored.numRows, matches);
  if (marked) matches = keptByMarks(choice, stored.numRows, matches);
  if (matches && sort.length === 0)
    return yield* counted(readMatches(output, matches, request, limit), Math.min(matches.count, limit), share(10, 100));

  if (isTooMany(matches?.count ?? stored.numRows, limit)) {
    const cause = `a sort takes at most ${MAX_SORTED_ROWS / 1e6} million rows`;
    throw overLimit(cause, 'Filter them first, or leave them unsorted.');
  }
  const { rows } = await sortRows(stored, sort, { matches, limit, signal, onProgress: share(10, 20) });
  const first = rows.subarray(0, limit);
  yield* counted(readInOrder(output, first, request), first.length, share(20, 100));
}

async function* counted(
  batches: AsyncIterable<RecordBatch>,
  total: number,
  onProgress?: (progress: Progress) => void,
): AsyncGenerator<RecordBatch> {
  let done = 0;
  for await (const batch of batches) {
    yield batch;
    done += batch.numRows;
    onProgress?.({ done, total });
  }
}
