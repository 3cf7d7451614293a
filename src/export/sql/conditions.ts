import { DataType } from 'apache-arrow';
import { isVariant } from '../../arrow/variant-field.ts';
import { type Bracket, bracketOf } from '../../compute/language/literal.ts';
import { type Condition, type Literal, literalsOf, type Operator } from '../../compute/language/syntax.ts';
import { valuesType } from '../../paths/field.ts';
import type { Dialect } from './dialect.ts';
import { scalarSql, sideOfRange } from './literals.ts';
import { byKind, type Term } from './variants.ts';

/** The result needs no parentheses beside `and`, `or` and `not`. */
export function conditionSql(dialect: Dialect, term: Term, condition: Condition): string {
  const { sql, field } = term;
  const asksForNull = condition.kind === 'is' && condition.literal.kind === 'null';
  if (!isVariant(field)) return asksForNull ? `${sql} is null` : plainCondition(dialect, term, condition, true);
  if (asksForNull) return `(${sql} is null or ${dialect.variantType(sql)} = '${dialect.kinds.null?.[0]}')`;
  // A value of another kind than the literal is not cast: the answer is unknown.
  const cases = byKind(dialect, sql, (_, scalar) =>
    scalar && literalsOf(condition).some((literal) => bracketOf(literal, scalar.field, false))
      ? plainCondition(dialect, scalar, condition, false)
      : undefined,
  );
  return condition.kind === 'is' ? `coalesce(${cases}, false)` : cases;
}

const UNKNOWN = 'cast(null as boolean)';

function plainCondition(dialect: Dialect, { sql, field }: Term, condition: Condition, coerces: boolean): string {
  const near = (literal: Literal): Bracket | undefined => bracketOf(literal, field, coerces);
  const isHeld = ([floor, ceiling]: Bracket): boolean => Object.is(floor, ceiling) && sideOfRange(field, floor) === 0;
  /** Unknown for a null, as any comparison is. */
  const always = (truth: boolean): string => `${sql} ${truth ? '=' : '<>'} ${sql}`;

  function compare(operator: Operator, literal: Literal): string {
    const bracket = near(literal);
    if (!bracket) return UNKNOWN;
    if ((operator === '=' || operator === '<>') && !isHeld(bracket)) return always(operator === '<>');
    const bound = bracket[operator === '<' || operator === '>=' ? 1 : 0];
    const side = sideOfRange(field, bound);
    if (side !== 0) return always(side > 0 === operator.startsWith('<'));
    return `${sql} ${operator} ${scalarSql(dialect, field, bound)}`;
  }

  switch (condition.kind) {
    case 'compare':
      return compare(condition.operator, condition.literal);
    case 'is':
      return `coalesce(${compare('=', condition.literal)}, false)`;
    case 'between':
      return `(${compare('>=', condition.low)} and ${compare('<=', condition.high)})`;
    case 'in': {
      const members = condition.literals.map(near).flatMap((bracket) => {
        if (!bracket) return ['null'];
        return isHeld(bracket) ? [scalarSql(dialect, field, bracket[0])] : [];
      });
      return members.length > 0 ? `${sql} in (${members.join(', ')})` : always(false);
    }
    case 'like': {
      if (DataType.isNull(valuesType(field))) return UNKNOWN;
      const pattern = backslashed(condition.pattern, condition.escape);
      return dialect.like(sql, condition.ignoresCase ? 'ilike' : 'like', pattern);
    }
  }
}

export const likeLiteral = (text: string): string => text.replace(/[%_\\]/g, '\\$&');

/** The same pattern, with a backslash as its escape. */
function backslashed(pattern: string, escapeCharacter: string | undefined): string {
  let result = '';
  let isEscaped = false;
  for (const character of pattern) {
    const isEscape: boolean = !isEscaped && character === escapeCharacter;
    if (!isEscape) result += isEscaped || character === '\\' ? likeLiteral(character) : character;
    isEscaped = isEscape;
  }
  return result;
}
