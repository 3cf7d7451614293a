// Every `not` is pushed down to a leaf predicate, which then only says where it is true, so pruning has no third truth value.

import { hasAnyStep } from '../../../table/path.ts';
import type { Bound } from '../../expression/bound.ts';
import type { Program } from '../../expression/program.ts';
import type { ComputeWasm } from '../../vector/frame.ts';
import { type PruningPredicate, pruningPredicatesOf } from './pruning-predicate.ts';

/** Where a filter can be true. Of no terms, `and` is everywhere and `or` nowhere. */
export type Pruning =
  | { readonly kind: 'leaf'; readonly predicate: PruningPredicate }
  | { readonly kind: 'and' | 'or'; readonly terms: readonly Pruning[] };

export const ANYWHERE: Pruning = { kind: 'and', terms: [] };

/** For the rows in which `node` comes out as `wanted`. Only a test of a stored value rules any out. */
export function pruningOf(node: Bound, wanted: boolean, program: Program, wasm: ComputeWasm): Pruning {
  if (node.kind === 'not') return pruningOf(node.term, !wanted, program, wasm);
  if (node.kind === 'constant') return { kind: node.value === BigInt(wanted) ? 'and' : 'or', terms: [] };
  if (node.kind === 'and' || node.kind === 'or')
    return {
      kind: (node.kind === 'and') === wanted ? 'and' : 'or',
      terms: node.terms.map((term) => pruningOf(term, wanted, program, wasm)),
    };
  if (node.kind !== 'test' || node.operand.kind !== 'path' || (hasAnyStep(node.operand.path) && !wanted))
    return ANYWHERE;
  const test = { wasm, condition: node.condition, wanted: wanted !== node.isNegated };
  const predicates = pruningPredicatesOf(program.readerOf(node.operand), node.operand.path, test);
  return predicates ? { kind: 'or', terms: predicates.map((predicate) => ({ kind: 'leaf', predicate })) } : ANYWHERE;
}

export const predicatesIn = (plan: Pruning): PruningPredicate[] =>
  plan.kind === 'leaf' ? [plan.predicate] : plan.terms.flatMap(predicatesIn);
