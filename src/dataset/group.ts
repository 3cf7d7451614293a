import { groupedTable, type PassGroups } from '../compute/group/answer.ts';
import type { Grouping } from '../compute/group/plan.ts';
import type { HashOptions } from '../compute/keys/hash-passes.ts';
import { unpackChunks } from '../parallel/arrow-wire.ts';
import { type CountedTable, matchesOf } from '../parallel/counted-table.ts';
import { groupOnPool } from '../parallel/group.ts';
import type { WireGroups } from '../parallel/tasks/group.ts';
import type { Table } from '../table/table.ts';

/** The answer, from what the pool has found. That is emptied. */
export function tableOfGroups(
  table: Table,
  grouping: Grouping,
  found: WireGroups[][],
  signal?: AbortSignal,
): Promise<Table> {
  const groupsOf = (pass: number): PassGroups => ({
    isOrdered: found[pass][0]?.isOrdered,
    chunks: unpackChunks(found[pass].splice(0)),
  });
  return groupedTable(table, grouping, groupsOf, signal);
}

/** Groups the rows that pass `filter`. What it returns makes the answer on this thread, and needs the pool no more. */
export async function findGroups(
  input: CountedTable,
  grouping: Grouping,
  { filter, ...options }: HashOptions & { readonly filter?: string } = {},
): Promise<() => Promise<Table>> {
  const { table, pooled } = input;
  const { signal } = options;
  const { passes } = await pooled.queue('group.check', grouping, { signal });
  const rows = { ...input.rows, matches: await matchesOf(input, filter, signal) };
  const found = await groupOnPool(pooled, rows, grouping, passes, options);
  return () => tableOfGroups(table, grouping, found, signal);
}

export const groupTable = async (...request: Parameters<typeof findGroups>): Promise<Table> =>
  (await findGroups(...request))();
