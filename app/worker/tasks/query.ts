import { transfer } from 'comlink';
import { located } from '../../../src/errors.ts';
import { FilterError } from '../../../src/query/language/filter-error.ts';
import type { MatchBlock } from '../../../src/query/matches/block.ts';
import { type Found, findMatches } from '../../../src/query/matches/find.ts';
import { MatchSet } from '../../../src/query/matches/match-set.ts';
import { planQuery, probesOf, type Query } from '../../../src/query/plan.ts';
import type { SortKey } from '../../../src/query/sort/row-keys.ts';
import { type SortedRows, sortRows } from '../../../src/query/sort/sort.ts';
import type { RowRange } from '../protocol.ts';
import type { TaskContext } from '../tasks.ts';

/** What is wrong with a filter. `position` counts UTF-16 units from 0. */
export interface FilterFault {
  readonly message: string;
  readonly position: number;
}

/** After the first matches, the page hears from a worker no more often than this. */
const STEP_MILLIS = 50;

/** The top-level columns that a query reads, or its fault: a thrown error would lose its position on the way. */
export async function check(query: Query, { table }: TaskContext): Promise<{ columns: number[]; fault?: FilterFault }> {
  try {
    const needs = probesOf(await planQuery(table.schema, query)).flatMap((probe) => probe.needs);
    return { columns: [...new Set(needs.map(([column]) => column))] };
  } catch (error) {
    if (!(error instanceof FilterError)) throw error;
    return { columns: [], fault: { message: error.message, position: error.position } };
  }
}

/** Sends the matches among `rows`, in order. */
export async function find(
  { query, rows }: { query: Query; rows: RowRange },
  { table, signal, emit }: TaskContext<[Found]>,
): Promise<void> {
  let blocks: MatchBlock[] = [];
  let hasMatch = false;
  let sentAt = performance.now();
  try {
    for await (const step of findMatches(table, query, { rows, signal })) {
      blocks.push(...step.blocks);
      const isFirstMatch: boolean = !hasMatch && blocks.length > 0;
      hasMatch ||= isFirstMatch;
      if (!isFirstMatch && step.progress.done < step.progress.total && performance.now() - sentAt < STEP_MILLIS)
        continue;
      await emit({ ...step, blocks });
      blocks = [];
      sentAt = performance.now();
    }
  } catch (error) {
    throw located(error, table.name);
  }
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
