// A bound expression as SQL. Its casts are explicit already, so an engine has few types left to choose.

import { DataType, type Field, type Timestamp } from 'apache-arrow';
import { isVariant } from '../../arrow/variant-field.ts';
import type { Bound, BoundAs } from '../../compute/expression/bound.ts';
import { itemsTested } from '../../compute/expression/check-types.ts';
import { castNameOf } from '../../compute/expression/types.ts';
import { literalsOf } from '../../compute/language/syntax.ts';
import { familyOf } from '../../compute/vector/family.ts';
import { DOUBLE } from '../../compute/vector/vector.ts';
import { valuesType } from '../../paths/field.ts';
import { typeLabel } from '../../values/type-label.ts';
import { comparable, comparablePair } from './comparable.ts';
import { conditionSql } from './conditions.ts';
import { cannotSay, type Dialect } from './dialect.ts';
import { SHAPE_FUNCTIONS } from './functions.ts';
import { scalarSql } from './literals.ts';
import { follow, type PathTerm, stepFrom } from './paths.ts';
import type { Term } from './variants.ts';

export interface SqlScope {
  readonly dialect: Dialect;
  readonly columns: readonly Term[];
  /** Gathers the zones in which the session's clock must be, since the engines' functions go by that. */
  readonly zones: Set<string>;
  /** Within a test of `[*]`, one item. */
  readonly item?: PathTerm;
}

const OPERATORS = ['+', '-', '*', '/', '//', '%', '||'];
/** Their results depend on the zone of an instant. */
const LOCAL_FUNCTIONS = ['+', '-', 'date_trunc', 'year', 'month', 'day', 'hour', 'dayofweek'];

const zoneOf = (field: Field): string | undefined => (valuesType(field) as Timestamp).timezone ?? undefined;

export function termOf(scope: SqlScope, node: Bound): PathTerm {
  if (node.kind !== 'path') return { sql: expressionSql(scope, node), field: node.field };
  return (
    scope.item ??
    node.path.steps.reduce(
      (term: PathTerm, step) => stepFrom(scope.dialect, term, step as string | number),
      scope.columns[node.path.column],
    )
  );
}

/** In parentheses, unless nothing around it could split it. */
export function operandOf(scope: SqlScope, node: Bound): PathTerm {
  const term = termOf(scope, node);
  const isLoose =
    node.kind === 'call'
      ? [...OPERATORS, 'negate'].includes(node.name)
      : !['path', 'constant', 'cast', 'case', 'list'].includes(node.kind);
  return isLoose || term.sql.startsWith('-') ? { ...term, sql: `(${term.sql})` } : term;
}

export function expressionSql(scope: SqlScope, node: Bound): string {
  const { dialect } = scope;
  const sqlOf = (part: Bound): string => expressionSql(scope, part);
  const inner = (term: Bound): string => ('terms' in term ? `(${sqlOf(term)})` : sqlOf(term));
  switch (node.kind) {
    case 'path':
      return termOf(scope, node).sql;
    case 'constant':
      return constantSql(dialect, node);
    case 'list':
      return dialect.list(
        node.numbers.map((number) => scalarSql(dialect, DOUBLE, number).replace(/^cast\('([-\d.]+)' .*/, '$1e0')),
      );
    case 'and':
    case 'or':
      return node.terms.map(inner).join(` ${node.kind} `);
    case 'not':
      return `not ${inner(node.term)}`;
    case 'case': {
      const branches = node.branches.map(([when, result]) => `when ${sqlOf(when)} then ${sqlOf(result)}`);
      return `case ${branches.join(' ')}${node.otherwise ? ` else ${sqlOf(node.otherwise)}` : ''} end`;
    }
    case 'cast':
      return castSql(scope, node);
    case 'call':
      return callSql(scope, node);
    case 'test':
      return testSql(scope, node);
    case 'pair': {
      if (isVariant(node.left.field) || isVariant(node.right.field))
        throw cannotSay(dialect, 'compare a Variant with another column by its own type', 'Compare it with a value.');
      const [left, right] = [node.left, node.right].map((side) => comparable(dialect, operandOf(scope, side)));
      return comparablePair(dialect, left, right).join(` ${node.operator} `);
    }
  }
}

function constantSql(dialect: Dialect, { value, field, span }: BoundAs<'constant'>): string {
  if (!span) return value === undefined ? 'null' : scalarSql(dialect, field, value);
  if (span.nanoseconds % 1000n)
    throw cannotSay(dialect, 'hold an interval of nanoseconds', 'Round it to microseconds.');
  const counts = Object.entries({ months: span.months, days: span.days, microseconds: span.nanoseconds / 1000n });
  return `interval '${
    counts
      .filter(([, count]) => count)
      .map(([unit, count]) => `${count} ${unit}`)
      .join(' ') || '0 days'
  }'`;
}

export function typeSql(dialect: Dialect, field: Field): string {
  const type = valuesType(field);
  const name =
    DataType.isTimestamp(type) && type.timezone
      ? 'timestamptz'
      : DataType.isDecimal(type)
        ? `decimal(${type.precision}, ${type.scale})`
        : (castNameOf(field) ?? (DataType.isTimestamp(type) ? 'timestamp' : undefined));
  const own = name && (Object.hasOwn(dialect.typeNames, name) ? dialect.typeNames[name] : name);
  if (!own) throw cannotSay(dialect, `cast to ${typeLabel(field)}`, 'Use another type.');
  return own;
}

function castSql(scope: SqlScope, { operand, field, mode }: BoundAs<'cast'>): string {
  const [from, to] = [zoneOf(operand.field), zoneOf(field)];
  // An engine has one type for all durations, and one for all instants.
  if ((from && to) || (familyOf(field)?.name === 'span' && familyOf(operand.field)?.name === 'span'))
    return operandOf(scope, operand).sql;
  if (from ?? to) scope.zones.add(from ?? 'UTC');
  return `${mode === 'try' ? 'try_cast' : 'cast'}(${expressionSql(scope, operand)} as ${typeSql(scope.dialect, field)})`;
}

function callSql(scope: SqlScope, node: BoundAs<'call'>): string {
  const { dialect } = scope;
  const { name, args } = node;
  if (Object.hasOwn(SHAPE_FUNCTIONS, name)) return SHAPE_FUNCTIONS[name](dialect, termOf(scope, args[0]));
  for (const { field } of LOCAL_FUNCTIONS.includes(name) ? args : [])
    if (zoneOf(field)) scope.zones.add(zoneOf(field) as string);
  if (args.some(({ field }) => isVariant(field)))
    throw cannotSay(dialect, `take a Variant for the list of \`${name}\``, 'Test its items with `[*]`.');
  const isOperator = OPERATORS.includes(name) || name === 'negate';
  const terms = args.map((arg) => (isOperator ? operandOf : termOf)(scope, arg));
  const sqls = terms.map(({ sql }) => sql);
  const own = Object.hasOwn(dialect.calls, name)
    ? dialect.calls[name](
        sqls,
        terms.map(({ field }) => valuesType(field)),
      )
    : undefined;
  return (
    own ?? (name === 'negate' ? `-${sqls[0]}` : isOperator ? sqls.join(` ${name} `) : `${name}(${sqls.join(', ')})`)
  );
}

function testSql(scope: SqlScope, node: BoundAs<'test'>): string {
  const { dialect, columns } = scope;
  const { operand, condition, isNegated } = node;
  const isOfWidth = operand.kind === 'call' && operand.name === 'typeof' && isVariant(operand.args[0].field);
  const texts = condition.kind === 'like' ? [{ text: condition.pattern }] : literalsOf(condition);
  if (isOfWidth && texts.some((literal) => 'text' in literal && /\d/.test(literal.text)))
    throw cannotSay(dialect, "tell the width of a Variant's number", "Use `like 'int%'` or `like 'decimal%'`.");
  const ofItem = (item?: PathTerm): string =>
    `${isNegated ? 'not ' : ''}${conditionSql(dialect, comparable(dialect, operandOf({ ...scope, item }, operand)), condition)}`;
  const path = itemsTested(node)?.path;
  return path ? follow(dialect, columns[path.column], path.steps, dialect.any, ofItem) : ofItem();
}
