// A view's rows as they leave the page.

import { DataType, type Field, type RecordBatch } from 'apache-arrow';
import { makeBatch, makeSchema } from '../arrow/batch.ts';
import { withChildren } from '../arrow/fields.ts';
import { readView, type View, type ViewOptions, type ViewStream } from '../dataset/view.ts';
import { readInOrder } from '../query/rows.ts';
import type { ColumnPath } from '../table/path.ts';
import type { Table } from '../table/table.ts';
import { isPathField, isVariant, TYPED, variantField } from '../variant/field.ts';

const PASS_BYTES = 64 * 2 ** 20;

/** A table of just `rows`, in that order, for a view with no filter and no sort. */
export const pickedRows = (table: Table, rows: Float64Array<ArrayBuffer>): Table => ({
  ...table,
  numRows: rows.length,
  read: (request) => readInOrder(table, rows, request, PASS_BYTES),
});

/** A path's mark is for the page alone. With `[*]` it is on a list's item. */
function unmarked(field: Field): Field {
  if (isPathField(field)) return variantField(field.name, field.type);
  return DataType.isList(field.type) ? withChildren(field, field.type.children.map(unmarked)) : field;
}

/**
 * As `readView`, but a row that is no valid Variant, such as a marked line of JSON, fails even where only paths into
 * it are asked for, which would give nulls. An unshredded Variant is read whole for any path, so no more is read.
 */
export async function readStrictly(
  table: Table,
  view: View & { readonly columns: readonly ColumnPath[] },
  options?: ViewOptions,
): Promise<ViewStream> {
  const { columns } = view;
  const unchecked = new Set(columns.map(({ column }) => column));
  for (const { column, steps } of columns) {
    const field = table.schema.fields[column];
    const isUnshredded = isVariant(field) && field.type.children.every(({ name }: { name: string }) => name !== TYPED);
    if (steps.length === 0 || !isUnshredded) unchecked.delete(column);
  }
  const wholes = [...unchecked].map((column) => ({ column, steps: [] }));
  const read = await readView(table, { ...view, columns: [...columns, ...wholes] }, options);
  const schema = makeSchema(read.schema.fields.slice(0, columns.length).map(unmarked), read.schema.metadata);
  async function* batches(): AsyncGenerator<RecordBatch> {
    for await (const { data, numRows } of read.batches)
      yield makeBatch(schema, data.children.slice(0, columns.length), numRows);
  }
  return { schema, batches: batches() };
}
