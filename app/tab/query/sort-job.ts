import type { MatchSet } from '../../../src/compute/filter/matches/match-set.ts';
import { sortBytes } from '../../../src/compute/sort/memory.ts';
import type { SortedRows } from '../../../src/compute/sort/sort.ts';
import { confirmCost } from '../cost.ts';
import { countedExtent } from '../extent.ts';
import { runJob } from '../jobs.ts';
import type { Tab } from '../tab.ts';
import type { ViewSortKey } from '../view/state.ts';
import { orderedRows, type PickedRows, pickedCells } from './picked-rows.ts';
import type { SortPhase } from './status.ts';

/** Of a sort's progress bar, the part that stands for reading the keys. */
const READING_SHARE = 0.6;

interface SortRequest {
  readonly sort: readonly ViewSortKey[];
  /** By default all rows. */
  readonly matches: MatchSet | undefined;
  readonly signal: AbortSignal;
  /** Gets the first rows of a long result as soon as they are certain, and then all. */
  show(rows: PickedRows, phase: SortPhase): void;
}

export async function runSort(tab: Tab, { sort, matches, signal: outer, show }: SortRequest): Promise<void> {
  const { numRows } = await countedExtent(tab);
  outer.throwIfAborted();
  const sources = sort.map(({ source }) => source);
  await confirmCost(tab, 'Sorting', sources, outer);
  let order: SortedRows['rows'];
  // A copy, since posting a view of the order would post all of it.
  const cells = pickedCells(tab, (start, end) => order.slice(start, end));
  function showOrder(rows: SortedRows['rows'], phase: SortPhase): void {
    order = rows;
    show(orderedRows(rows, cells), phase);
  }

  const keys = sort.map(({ source, isDescending }) => ({ path: source, isDescending }));
  await runJob(tab, 'Sorting', outer, async ({ signal, report }) => {
    function onEvent(share: number, firstRows?: SortedRows['rows']): void {
      report(READING_SHARE * share);
      if (firstRows && !signal.aborted) showOrder(firstRows, 'ordering');
    }
    const input = { keys, blocks: matches?.blocks };
    const { rows, isTruncated } = await tab.table.queue('query.sort', input, {
      signal,
      onEvent,
      bytes: sortBytes(matches?.count ?? numRows),
    });
    showOrder(rows, isTruncated ? 'truncated' : 'done');
  });
}
