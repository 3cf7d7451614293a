import type { Table } from '../table/table.ts';
import { loadVariantValues } from '../values/variants.ts';
import { hasVariant } from '../variant/field.ts';

/** The table with its Variant columns put back together, ready for `valueAt`. An invalid Variant fails its read. */
export async function unshredded(table: Table): Promise<Table> {
  if (!table.schema.fields.some(hasVariant)) return table;
  await loadVariantValues(table.schema.fields);
  return (await import('../variant/table.ts')).unshreddedTable(table);
}
