// Whole columns in memory.

import type { Data, Field, Schema } from 'apache-arrow';
import { makeSchema } from '../../arrow/batch.ts';
import { joinColumns, memoryTable } from '../../table/memory.ts';
import { projectFields } from '../../table/projection.ts';
import { DEFAULT_CHUNK, type Table } from '../../table/table.ts';
import { unshredded } from '../../variant/unshredded.ts';
import { readChosenRows } from '../chosen-rows.ts';
import { withComputed } from '../expression/computed.ts';

export interface Columns {
  readonly fields: readonly Field[];
  readonly arrays: readonly Data[];
}

export const tableOf = ({ fields, arrays }: Columns, order?: Uint32Array, name = 'groups'): Table =>
  memoryTable(name, makeSchema(fields), [arrays], order);

/** The rows of `table` that pass `filter`, with the columns at `positions`. Variants are unshredded. */
export async function readColumns(
  table: Table,
  positions: readonly number[],
  filter?: string,
): Promise<{ schema: Schema; chunks: Data[][] }> {
  const output = await unshredded(table);
  const columns = positions.map((index) => ({ index }));
  const chunks: Data[][] = [];
  for await (const { data } of readChosenRows(table, output, { filter }, { ...DEFAULT_CHUNK, columns }))
    chunks.push(data.children);
  return { schema: makeSchema(projectFields(output.schema.fields, columns)), chunks };
}

/** An expression of `#1`, `#2` and so on. */
export async function computeColumn(columns: Columns, expression: string): Promise<Data> {
  const { schema, chunks } = await readColumns(await withComputed(tableOf(columns), [{ name: '', expression }]), [
    columns.fields.length,
  ]);
  return joinColumns(schema, chunks)[0];
}
