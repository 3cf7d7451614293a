import { extentOf, type Table } from '../table/table.ts';
import type { CountedTable } from './counted-table.ts';
import type { PooledTable } from './table-handle.ts';
import { COMPUTE_TASKS, runTask, type TaskOptions } from './tasks.ts';

/** A table whose jobs run on this thread, with no pool. */
export function localTable(table: Table): CountedTable {
  const queue = (name: string, input: unknown, { signal, ...caller }: TaskOptions<unknown[]> = {}): Promise<unknown> =>
    runTask(COMPUTE_TASKS, name, input, table, signal ?? new AbortController().signal, caller);
  return { table, rows: extentOf(table), pooled: { poolSize: 1, queue: queue as PooledTable['queue'] } };
}
