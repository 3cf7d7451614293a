// From what the passes have found to the table that answers a grouping.

import { type Data, DataType, Field, type Schema } from 'apache-arrow';
import { makeSchema } from '../../arrow/batch.ts';
import { hasVariant, isVariant, variantField } from '../../arrow/variant-field.ts';
import { valuesType } from '../../paths/field.ts';
import { joinColumns, memoryTable } from '../../table/memory.ts';
import type { Table } from '../../table/table.ts';
import { Code, isIntegerCode } from '../../variant/types.ts';
import { bindExpression } from '../expression/bind.ts';
import { withBound } from '../expression/computed.ts';
import { planQuery } from '../filter/plan.ts';
import { FilterError } from '../language/filter-error.ts';
import { spellingOf } from '../language/tokens.ts';
import { variantParts } from '../vector/variant-vectors.ts';
import { Aggregation, type GroupChunk } from './aggregation.ts';
import { type Columns, computeColumn, readColumns, tableOf } from './columns.ts';
import { orderOfRows } from './order.ts';
import { orderedResults } from './ordered.ts';
import type { Aggregate, Grouping, GroupPlan, Pass } from './plan.ts';
import { needsOrder, passesOf, planGrouping } from './plan.ts';

export interface PassGroups {
  readonly chunks: GroupChunk[];
  /** Whether they are in the order of their keys already. */
  readonly isOrdered?: boolean;
}

const resultField = ({ text, field }: Aggregate, { type }: Pick<Data, 'type'> = field): Field =>
  isVariant(field) ? variantField(text, type) : new Field(text, type, true, field.metadata);

/** What a pass has found, as whole columns. */
function joinChunks(keyFields: readonly Field[], { aggregates }: Pass, chunks: readonly GroupChunk[]): Columns {
  const fields = [...keyFields, ...aggregates.map((aggregate) => resultField(aggregate))];
  return { fields, arrays: joinColumns(makeSchema(fields), chunks) };
}

/** The keys and the measures of the groups that are wanted, from their keys and their aggregates. */
async function measured(
  { keys, measures, having }: GroupPlan,
  groups: Columns,
): Promise<{ schema: Schema; chunks: Data[][] }> {
  let table = tableOf(groups);
  const { schema } = table;
  for (const { name, expression } of measures)
    table = await withBound(
      table,
      name,
      await FilterError.about(`the measure \`${name}\``, () => bindExpression(schema, expression)),
    );
  const positions = [...keys.keys(), ...measures.map((_, i) => groups.fields.length + i)];
  return FilterError.about('the filter of the groups', async () => {
    await planQuery(table.schema, { filter: having });
    return readColumns(table, positions, having);
  });
}

/** As `measured`, for chunks. Where there is nothing to compute or to leave out, nothing is copied. */
export async function measuredChunks(
  plan: GroupPlan,
  keyFields: readonly Field[],
  chunks: readonly GroupChunk[],
): Promise<readonly GroupChunk[]> {
  const { aggregates, measures, having } = plan;
  const places = measures.map(({ expression }) =>
    aggregates.findIndex(({ text }) => spellingOf(text) === spellingOf(expression.text)),
  );
  if (having?.trim() || places.includes(-1) || keyFields.some(hasVariant))
    return (await measured(plan, joinChunks(keyFields, plan, chunks))).chunks;
  return chunks.map((arrays) => [
    ...arrays.slice(0, keyFields.length),
    ...places.map((place) => arrays[keyFields.length + place]),
  ]);
}

/** Whether each worker can finish its own groups, and drop those that are not wanted. */
export const hasOnePass = ({ aggregates }: GroupPlan): boolean => !aggregates.some(needsOrder);

/** Adds the results of the other passes to those of the first. */
async function withOrdered(
  plan: GroupPlan,
  [first, ...others]: readonly Columns[],
  signal?: AbortSignal,
): Promise<Columns> {
  const { length } = plan.keys;
  const groupRows = first.arrays[length];
  const order = await orderOfRows(
    first.fields.slice(0, length),
    first.arrays.slice(0, length),
    groupRows.length,
    signal,
  );
  const [fields, arrays] = [[...first.fields], [...first.arrays]];
  for (const [i, aggregate] of plan.aggregates.filter(needsOrder).entries()) {
    const results = await orderedResults(aggregate, groupRows, order, others[i], signal);
    fields.push(resultField(aggregate, results));
    arrays.push(results);
  }
  return { fields, arrays };
}

/** The plain type that may hold all values of one of the `unwieldyColumns`: a Variant, or else a sum of integers. */
function plainerType(field: Field, data: Data): string | undefined {
  if (!isVariant(field)) return 'bigint';
  const codes = [...new Set(variantParts(data).codes)].filter((code) => code > Code.null);
  if (codes.every((code) => code === Code.string)) return 'varchar';
  if (codes.every(isIntegerCode)) return 'bigint';
  return codes.every((code) => code === Code.true || code === Code.false) ? 'boolean' : undefined;
}

/** The positions of the answer's columns that may have a plainer type. */
function unwieldyColumns({ keys, aggregates, measures }: GroupPlan, fields: readonly Field[]): number[] {
  const sums = aggregates
    .filter((one) => one.name === 'sum' && one.argument && DataType.isInt(valuesType(one.argument.field)))
    .map(({ text }) => spellingOf(text));
  const isIntegerSum = (i: number): boolean =>
    sums.includes(spellingOf(measures[i - keys.length]?.expression.text ?? ''));
  return [...fields.keys()].filter((i) => isVariant(fields[i]) || isIntegerSum(i));
}

async function withPlainTypes(columns: Columns, positions: readonly number[]): Promise<Columns> {
  const [fields, arrays] = [[...columns.fields], [...columns.arrays]];
  for (const i of positions) {
    const field = fields[i];
    const type = plainerType(field, arrays[i]);
    const plain = type && (await computeColumn({ fields: [field], arrays: [arrays[i]] }, `try_cast(#1 as ${type})`));
    if (plain && (isVariant(field) || plain.nullCount === arrays[i].nullCount))
      [fields[i], arrays[i]] = [new Field(field.name, plain.type, true), plain];
  }
  return { fields, arrays };
}

/** Ordered by its keys, with nulls last. `found` gives the groups of a pass, once, so that their memory can go. */
export async function groupedTable(
  table: Table,
  grouping: Grouping,
  found: (pass: number) => PassGroups,
  signal?: AbortSignal,
): Promise<Table> {
  const plan = await planGrouping(table.schema, grouping);
  const passes: Columns[] = [];
  for (const [i, pass] of passesOf(plan).entries()) {
    const { keyFields } = await Aggregation.start(table.schema, pass);
    passes.push(joinChunks(keyFields, pass, hasOnePass(plan) ? [] : found(i).chunks));
  }
  const all = await measured(plan, hasOnePass(plan) ? passes[0] : await withOrdered(plan, passes, signal));
  const { chunks, isOrdered } = hasOnePass(plan) ? found(0) : { chunks: all.chunks, isOrdered: false };
  const [name, unwieldy] = [`groups of ${table.name}`, unwieldyColumns(plan, all.schema.fields)];
  if (isOrdered && unwieldy.length === 0) return memoryTable(name, makeSchema(all.schema.fields), chunks);
  const arrays = joinColumns(all.schema, chunks.splice(0));
  const columns = await withPlainTypes({ fields: all.schema.fields, arrays }, unwieldy);
  const [fields, keys] = [columns.fields.slice(0, plan.keys.length), columns.arrays.slice(0, plan.keys.length)];
  const order = isOrdered ? undefined : await orderOfRows(fields, keys, columns.arrays[0].length, signal);
  return tableOf(columns, order, name);
}
