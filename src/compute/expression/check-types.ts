// What a comparison may be made of.

import { DataType, type Field } from 'apache-arrow';
import { isVariant } from '../../arrow/variant-field.ts';
import { valuesType } from '../../paths/field.ts';
import { hasAnyStep } from '../../table/path.ts';
import { FilterError } from '../language/filter-error.ts';
import { bracketOf, exampleFor } from '../language/literal.ts';
import { childrenOf, literalsOf } from '../language/syntax.ts';
import { type Bound, type BoundAs, described, pathsIn } from './bound.ts';
import { familyName } from './coerce.ts';

/** A Variant takes any literal, and so does a column that holds only nulls. */
const takesAnything = (field: Field): boolean => isVariant(field) || DataType.isNull(valuesType(field));

export function checkedTest(test: BoundAs<'test'>): Bound {
  const { operand, condition } = test;
  const { field, at } = operand;
  const misfit = literalsOf(condition, at).find(
    (literal) => literal.kind !== 'null' && !takesAnything(field) && !bracketOf(literal, field, true),
  );
  if (!misfit) return test;
  const example = exampleFor(field);
  const fault =
    condition.kind === 'like' ? 'is not text' : misfit.at === at ? 'is not a condition' : 'cannot take this value';
  const advice = example ? `Compare it with a value such as ${example}.` : 'Compare a field or an item of it.';
  throw new FilterError(misfit.at, `${described(operand)}, which ${fault}`, advice);
}

export function checkedPair(pair: BoundAs<'pair'>): Bound {
  const { left, right } = pair;
  if (
    takesAnything(left.field) ||
    takesAnything(right.field) ||
    (familyName(left) && familyName(left) === familyName(right))
  )
    return pair;
  throw new FilterError(right.at, `${described(left)} and ${described(right)}, so they cannot be compared`);
}

/** The path with `[*]` whose items a test goes through, if it has one. */
export function itemsTested({ operand }: BoundAs<'test'>): BoundAs<'path'> | undefined {
  const [path, other] = pathsIn(operand);
  return path && !other && hasAnyStep(path.path) && !holdsTest(operand) ? path : undefined;
}

const holdsTest = (node: Bound): boolean => node.kind === 'test' || childrenOf<Bound>(node).some(holdsTest);

export function refuseAnyItem(node: Bound): Bound {
  if (node.kind === 'path' && hasAnyStep(node.path))
    throw new FilterError(node.at, 'a path with `[*]` can only be compared with a value');
  if (node.kind !== 'test' || !itemsTested(node)) childrenOf<Bound>(node).forEach(refuseAnyItem);
  return node;
}
