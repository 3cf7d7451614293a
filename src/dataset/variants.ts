import type { Table } from '../table/table.ts';
import { hasVariant } from '../variant/field.ts';

/** The table with its Variant columns put back together. Reading an invalid Variant from it throws. */
export async function unshredded(table: Table): Promise<Table> {
  if (!table.schema.fields.some(hasVariant)) return table;
  return (await import('../variant/table.ts')).unshreddedTable(table);
}
