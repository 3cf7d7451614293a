import type { Field } from 'apache-arrow';
import { type Bracket, bracketOf } from '../language/literal.ts';
import type { Condition, Literal, Operator } from '../language/syntax.ts';
import { compileLike } from './like.ts';
import { compareScalars, type Interval, type ValueSet } from './value-set.ts';

/** A condition on values of one type, reduced to which of them pass. */
export interface Check {
  readonly set: ValueSet;
  readonly passesMembers: boolean;
  readonly passesOthers: boolean;
}

/** `null` is SQL's unknown. */
type Truth = boolean | null;
type Outcomes = readonly [set: ValueSet, member: Truth, other: Truth];

const EVERYTHING: ValueSet = { kind: 'interval' };
const always = (truth: Truth): Outcomes => [EVERYTHING, truth, truth];

/** Whether the condition comes out as `wanted` for a null. */
export const passesNull = (condition: Condition, wanted: boolean): boolean =>
  condition.kind === 'is' && (condition.literal.kind === 'null') === wanted;

/** The values of `field` for which the condition comes out as `wanted`. A literal of another kind acts as a null. */
export function checkOf(condition: Condition, wanted: boolean, field: Field, coerces: boolean): Check {
  const [set, member, other] = outcomesOf(condition, (literal) => bracketOf(literal, field, coerces));
  return { set, passesMembers: member === wanted, passesOthers: other === wanted };
}

function outcomesOf(condition: Condition, bracket: (literal: Literal) => Bracket | undefined): Outcomes {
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
      const known = condition.literals.map(bracket).filter((near) => near !== undefined);
      return [pointsOf(known), true, known.length < condition.literals.length ? null : false];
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
      const pattern = compileLike(condition.pattern, condition.ignoresCase, condition.escape);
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
