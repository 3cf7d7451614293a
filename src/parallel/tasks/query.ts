import { transfer } from 'comlink';
import { type ZoneHint, zoneHintOf } from '../../compute/expression/zone-hint.ts';
import type { MatchBlock } from '../../compute/filter/matches/block.ts';
import { type Found, findMatches } from '../../compute/filter/matches/find.ts';
import { MatchSet } from '../../compute/filter/matches/match-set.ts';
import { planTableQuery, type Query } from '../../compute/filter/plan.ts';
import { FilterError } from '../../compute/language/filter-error.ts';
import type { SortKey } from '../../compute/sort/row-keys.ts';
import { type SortedRows, sortRows } from '../../compute/sort/sort.ts';
import { locating } from '../../errors.ts';
import type { Part, TaskContext } from '../tasks.ts';

/** What is wrong with a filter. `position` counts UTF-16 units from 0. */
export interface FilterFault {
  readonly message: string;
  readonly position: number;
}

/** After the first matches, the caller hears from a worker no more often than this. */
const STEP_MILLIS = 50;

/** The top-level columns that a query reads, or its fault: a thrown error would lose its position on the way. */
export async function check(
  query: Query,
  { table, signal }: TaskContext,
): Promise<{ columns: number[]; fault?: FilterFault; hint?: ZoneHint }> {
  try {
    const { needs, filter } = await planTableQuery(table, query, signal);
    return {
      columns: [...new Set(needs.map(([column]) => column))],
      hint: filter && zoneHintOf(filter, query.filter ?? ''),
    };
  } catch (error) {
    if (!(error instanceof FilterError)) throw error;
    return { columns: [], fault: { message: error.message, position: error.position } };
  }
}

/** Sends the matches in each part, in order. */
export async function find(query: Query, context: TaskContext<[part: number, Found]>): Promise<void> {
  for await (const part of context.parts) await findIn(part, query, context);
}

async function findIn(
  { index, rows }: Part,
  query: Query,
  { table, signal, emit }: TaskContext<[part: number, Found]>,
): Promise<void> {
  let blocks: MatchBlock[] = [];
  let hasMatch = false;
  let sentAt = performance.now();
  return locating(table.name, async () => {
    for await (const step of findMatches(table, query, { rows, signal })) {
      blocks.push(...step.blocks);
      const isFirstMatch: boolean = !hasMatch && blocks.length > 0;
      hasMatch ||= isFirstMatch;
      if (!isFirstMatch && step.progress.done < step.progress.total && performance.now() - sentAt < STEP_MILLIS)
        continue;
      await emit(index, { ...step, blocks });
      blocks = [];
      sentAt = performance.now();
    }
  });
}

/** Sorts the rows of `blocks`, or all. It sends the share of the keys that it has read, then the first rows. */
export async function sort(
  { keys, blocks }: { keys: readonly SortKey[]; blocks?: readonly MatchBlock[] },
  { table, signal, emit }: TaskContext<[share: number, firstRows?: SortedRows['rows']]>,
): Promise<SortedRows> {
  const sorted = await sortRows(table, keys, {
    matches: blocks && new MatchSet(blocks),
    signal,
    onProgress: ({ done, total }) => void emit(done / total),
    onFirstRows: (rows) => void emit(1, rows),
  });
  return transfer(sorted, [sorted.rows.buffer]);
}
