import type { Field } from 'apache-arrow';
import { compareScalars } from '../../table/scalar-order.ts';
import { type Bracket, bracketOf } from '../language/literal.ts';
import type { Condition, Literal, Operator } from '../language/syntax.ts';
import { lowerCase } from '../vector/case.ts';
import { compileLike } from '../vector/like.ts';
import type { Interval, ValueSet } from '../vector/value-set.ts';

/** `null` is SQL's unknown. */
export type Truth = boolean | null;
/** A condition on values of one type, reduced to a set and what holds for the values inside and outside it. */
export type Outcomes = readonly [set: ValueSet, member: Truth, other: Truth];

const EVERYTHING: ValueSet = { kind: 'interval' };
const always = (truth: Truth): Outcomes => [EVERYTHING, truth, truth];

export const outcomeOfNull = (condition: Condition): Truth =>
  condition.kind === 'is' ? condition.literal.kind === 'null' : null;

const known = new WeakMap<Condition, WeakMap<Field, Outcomes>>();

/** A literal of another kind acts as a null. `coerces` is as for `bracketOf`, and the same for all uses of a condition. */
export function outcomesOf(condition: Condition, field: Field, coerces: boolean): Outcomes {
  const byField = known.get(condition) ?? new WeakMap();
  const outcomes = byField.get(field) ?? reduce(condition, (literal) => bracketOf(literal, field, coerces));
  known.set(condition, byField.set(field, outcomes));
  return outcomes;
}

function reduce(condition: Condition, bracket: (literal: Literal) => Bracket | undefined): Outcomes {
  switch (condition.kind) {
    case 'compare': {
      const { operator, literal } = condition;
      const near = bracket(literal);
      if (!near) return always(null);
      if (operator === '=' || operator === '<>') return [pointsOf([near]), operator === '=', operator === '<>'];
      return [{ kind: 'interval', ...intervalOf(operator, near) }, true, false];
    }
    case 'is': {
      const near = bracket(condition.literal);
      return near ? [pointsOf([near]), true, false] : always(false);
    }
    case 'in': {
      const nearby = condition.literals.map(bracket).filter((near) => near !== undefined);
      return [pointsOf(nearby), true, nearby.length < condition.literals.length ? null : false];
    }
    case 'between': {
      const [low, high] = [bracket(condition.low), bracket(condition.high)];
      if (!low && !high) return always(null);
      const interval = { ...(low && intervalOf('>=', low)), ...(high && intervalOf('<=', high)) };
      return [{ kind: 'interval', ...interval }, low && high ? true : null, false];
    }
    case 'like': {
      // Only text takes any string as its literal.
      if (!bracket({ kind: 'string', text: '%', at: 0 })) return always(null);
      const pattern = compileLike(condition.pattern, condition.ignoresCase ? lowerCase : undefined, condition.escape);
      return [{ kind: 'like', pattern }, true, false];
    }
  }
}

function pointsOf(brackets: readonly Bracket[]): ValueSet {
  const exact = brackets.filter(([floor, ceiling]) => compareScalars(floor, ceiling) === 0);
  return { kind: 'points', points: exact.map(([point]) => point).sort(compareScalars) };
}

function intervalOf(operator: Operator, [floor, ceiling]: Bracket): Interval {
  if (operator === '<') return { high: { value: ceiling, isOpen: true } };
  if (operator === '<=') return { high: { value: floor, isOpen: false } };
  return { low: operator === '>' ? { value: floor, isOpen: true } : { value: ceiling, isOpen: false } };
}
