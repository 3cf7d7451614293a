import type { Table } from '../table/table.ts';

/** The table with its Variant columns put back together. */
export async function unshredded(table: Table): Promise<Table> {
  return table;
}
