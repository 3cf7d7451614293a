import type { MatchSet } from '../../src/query/matches/match-set.ts';
import type { SortedRows } from '../../src/query/sort/sort.ts';
import { confirmCost } from '../file/cost.ts';
import { countedExtent } from '../file/extent.ts';
import type { OpenFile } from '../file/store.ts';
import { runJob } from '../jobs/jobs.ts';
import { orderedRows, type PickedRows, pickedCells } from '../query/picked-rows.ts';
import type { SortStatus } from '../query/status.ts';
import type { ViewSortKey } from '../view/state.ts';

/** Of a sort's progress bar, the part that stands for reading the keys. */
const READING_SHARE = 0.6;

interface SortRequest {
  readonly sort: readonly ViewSortKey[];
  /** By default all rows. */
  readonly matches: MatchSet | undefined;
  readonly signal: AbortSignal;
  /** Gets the first rows of a long result as soon as they are certain, and then all. */
  show(rows: PickedRows, phase: SortStatus['phase']): void;
}

export async function runSort(file: OpenFile, { sort, matches, signal: outer, show }: SortRequest): Promise<void> {
  await countedExtent(file);
  outer.throwIfAborted();
  const sources = sort.map(({ source }) => source);
  await confirmCost(file, 'Sorting', sources, outer);
  let order: SortedRows['rows'];
  // A copy, since posting a view of the order would post all of it.
  const cells = pickedCells(file, (start, end) => order.slice(start, end));
  function showOrder(rows: SortedRows['rows'], phase: SortStatus['phase']): void {
    order = rows;
    show(orderedRows(rows, cells), phase);
  }

  const keys = sort.map(({ source, isDescending }) => ({ path: source, isDescending }));
  await runJob('Sorting', outer, async ({ signal, report }) => {
    function onEvent(share: number, firstRows?: SortedRows['rows']): void {
      report(READING_SHARE * share);
      if (firstRows && !signal.aborted) showOrder(firstRows, 'ordering');
    }
    const input = { keys, blocks: matches?.blocks };
    const { rows, isTruncated } = await file.connection.queue('query.sort', input, { signal, onEvent });
    showOrder(rows, isTruncated ? 'truncated' : 'done');
  });
}
