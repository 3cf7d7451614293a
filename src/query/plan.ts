// From a filter to what is run. Every `not` is pushed down to a probe, which then only says where it is true,
// so neither evaluation nor pruning has a third truth value.

import type { RecordBatch, Schema } from 'apache-arrow';
import type { Projection } from '../table/projection.ts';
import { searchFor, textLeaves } from './evaluate/search.ts';
import type { Mask } from './evaluate/tester.ts';
import { type BoundPath, bindFilter } from './language/bind.ts';
import { parseFilter } from './language/parse.ts';
import type { Predicate } from './language/syntax.ts';
import { pairProbe, testProbe } from './probes.ts';
import type { Witness } from './prune/witness.ts';

/** Which rows are wanted: those that pass both. Blank text asks for nothing. */
export interface Query {
  readonly filter?: string;
  /** Found in any text of the row, in any case. */
  readonly search?: string;
}

export interface Probe {
  readonly kind: 'probe';
  /** Position paths for `projectionOf`. */
  readonly needs: readonly number[][];
  /** A row can pass only where one of these allows it. Without them, nothing is pruned. */
  readonly witnesses?: readonly Witness[];
  evaluate(batch: RecordBatch, projection: readonly Projection[]): Mask;
}

/** Of no terms, `and` is true and `or` is false. */
export type Plan = Probe | { readonly kind: 'and' | 'or'; readonly terms: readonly Plan[] };

export const selectsAll = ({ filter, search }: Query): boolean => !filter?.trim() && !search;

/** Throws a `FilterError` for any fault in the filter, so it also serves to check one. `schema` is as stored. */
export async function planQuery(schema: Schema, { filter, search }: Query): Promise<Plan> {
  const terms: Plan[] = [];
  if (filter?.trim()) terms.push(await planOf(schema, bindFilter(schema, parseFilter(filter)), true));
  if (search) terms.push({ kind: 'probe', needs: textLeaves(schema.fields), evaluate: searchFor(search) });
  return { kind: 'and', terms };
}

async function planOf(schema: Schema, predicate: Predicate<BoundPath>, wanted: boolean): Promise<Plan> {
  switch (predicate.kind) {
    case 'and':
    case 'or': {
      const terms: Plan[] = [];
      for (const term of predicate.terms) terms.push(await planOf(schema, term, wanted));
      return { kind: (predicate.kind === 'and') === wanted ? 'and' : 'or', terms };
    }
    case 'not':
      return planOf(schema, predicate.term, !wanted);
    case 'constant':
      return { kind: predicate.value === wanted ? 'and' : 'or', terms: [] };
    case 'test':
      return testProbe(schema, predicate, wanted);
    case 'pair':
      return pairProbe(schema, predicate, wanted);
  }
}

export const probesOf = (plan: Plan): Probe[] => (plan.kind === 'probe' ? [plan] : plan.terms.flatMap(probesOf));

/** Marks the rows of `batch` that pass. It was read with `projection`, which covers what every probe needs. */
export function evaluate(plan: Plan, batch: RecordBatch, projection: readonly Projection[]): Mask {
  if (plan.kind === 'probe') return plan.evaluate(batch, projection);
  const open = +(plan.kind === 'and');
  if (plan.terms.length === 0) return new Uint8Array(batch.numRows).fill(open);
  const mask = evaluate(plan.terms[0], batch, projection);
  for (const term of plan.terms.slice(1)) {
    if (!mask.includes(open)) break;
    const other = evaluate(term, batch, projection);
    if (open) for (let row = 0; row < mask.length; row++) mask[row] &= other[row];
    else for (let row = 0; row < mask.length; row++) mask[row] |= other[row];
  }
  return mask;
}
