// From a query to what is run: the expression itself, and a plan by which indexes can rule rows out.

import type { RecordBatch, Schema } from 'apache-arrow';
import type { Projection } from '../../table/projection.ts';
import type { Table } from '../../table/table.ts';
import { bindFilter, loadFunctions } from '../expression/bind.ts';
import type { Bound } from '../expression/bound.ts';
import { createProgram, type Program } from '../expression/program.ts';
import { parseText } from '../language/parse.ts';
import { loadComputeWasm, withFrame } from '../vector/frame.ts';
import { ANYWHERE, type Pruning, pruningOf } from './prune/plan.ts';
import { searchFor } from './search.ts';
import { bareTextLeaves, textLeaves } from './searched-leaves.ts';

/** Which rows are wanted: those that pass both. Blank text asks for nothing. */
export interface Query {
  readonly filter?: string;
  /** Found in any text of the row, in any case. */
  readonly search?: string;
}

export interface QueryPlan extends Pick<Program, 'needs' | 'chunk'> {
  readonly filter?: Bound;
  readonly pruning: Pruning;
  /** One byte for each row of `batch`, which is 1 if it passes. `projection` covers `needs`. */
  evaluate(batch: RecordBatch, projection: readonly Projection[]): Uint8Array;
}

export const selectsAll = ({ filter, search }: Query): boolean => !filter?.trim() && !search;

/** As `planQuery`, with the columns of bytes that a search should read too. */
export async function planTableQuery(table: Table, query: Query, signal?: AbortSignal): Promise<QueryPlan> {
  const plan = await planQuery(table.schema, query);
  return query.search ? { ...plan, needs: [...plan.needs, ...(await bareTextLeaves(table, signal))] } : plan;
}

/** Throws a `FilterError` for any fault in the filter, so it also serves to check one. `schema` is as stored. */
export async function planQuery(schema: Schema, { filter: text, search }: Query): Promise<QueryPlan> {
  await loadFunctions(text);
  const filter = text?.trim() ? bindFilter(schema, parseText(text)) : undefined;
  const [wasm, program] = await Promise.all([loadComputeWasm(), createProgram(schema, filter ? [filter] : [])]);
  const searchIn = search ? searchFor(search) : undefined;
  return {
    filter,
    needs: [...program.needs, ...(search ? textLeaves(schema.fields) : [])],
    chunk: program.chunk,
    pruning: filter ? pruningOf(filter, true, program, wasm) : ANYWHERE,
    evaluate: (batch, projection) =>
      withFrame(wasm, batch.numRows, (frame) => {
        const passed = filter ? program.rowsIn(frame, batch, projection).vectorOf(filter).values : frame.filled(1);
        return frame.copyOut(searchIn ? searchIn(frame, batch, passed) : passed);
      }),
  };
}
