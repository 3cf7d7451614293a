// From the texts of a grouping to bound keys, aggregates, and the measures that are computed from those.

import { DataType, type Field, type Schema } from 'apache-arrow';
import { withType } from '../../arrow/fields.ts';
import { isVariant } from '../../arrow/variant-field.ts';
import { DataError } from '../../errors.ts';
import { valuesType } from '../../paths/field.ts';
import { wholeColumn } from '../../table/path.ts';
import { bindExpression, loadFunctions } from '../expression/bind.ts';
import { type Bound, described } from '../expression/bound.ts';
import { refuseAnyItem } from '../expression/check-types.ts';
import { coerced, expecting, familyName } from '../expression/coerce.ts';
import { decimalField, digitsOf, MAX_PRECISION, TIMESTAMP } from '../expression/types.ts';
import { FilterError } from '../language/filter-error.ts';
import { parseText } from '../language/parse.ts';
import { parseSelect } from '../language/parse-list.ts';
import { AGGREGATES, type AggregateName, childrenOf, type Expression, isAggregate } from '../language/syntax.ts';
import { spellingOf } from '../language/tokens.ts';
import { canStore } from '../vector/arrays.ts';
import { familyOf, isSortable } from '../vector/family.ts';
import { BIGINT, DOUBLE, fieldOfType, SlotKind, slotKindOf } from '../vector/vector.ts';

/** Plain data. Each text is a list, in which an item may have an `as` name. */
export interface Grouping {
  readonly by: readonly string[];
  readonly aggregates: readonly string[];
  /** A filter on the groups. */
  readonly having?: string;
}

export interface Named {
  readonly name: string;
  readonly node: Bound;
}

export interface Aggregate {
  /** As it was written. */
  readonly text: string;
  readonly name: AggregateName;
  readonly isDistinct?: boolean;
  readonly argument?: Bound;
  readonly field: Field;
}

export interface GroupPlan {
  readonly keys: readonly Named[];
  /** Each once. The first is `count(*)`. */
  readonly aggregates: readonly Aggregate[];
  /** Expressions of the keys and the aggregates, by their texts. */
  readonly measures: readonly { readonly name: string; readonly expression: Expression }[];
  readonly having?: string;
}

export const COUNT_ALL: Aggregate = { text: 'count(*)', name: 'count', field: BIGINT };

/** Whether it needs a group's values in order, and not just a state of a fixed size. */
export const needsOrder = ({ name, isDistinct, field }: Aggregate): boolean =>
  !!isDistinct || name === 'median' || !canStore(field);

function sumField(argument: Bound): Field {
  const type = valuesType(argument.field);
  if (DataType.isFloat(type)) return DOUBLE;
  if (DataType.isDuration(type)) return fieldOfType(type);
  const [whole, scale] = digitsOf(argument.field);
  if (whole + scale <= MAX_PRECISION) return decimalField(MAX_PRECISION, familyOf(argument.field)?.scale ?? 0);
  throw new FilterError(
    argument.at,
    `${described(argument)}, which has too many digits to be summed`,
    'Cast it to `double`.',
  );
}

function summable(argument: Bound): Bound {
  if (familyName(argument) === 'boolean') return coerced(argument, BIGINT);
  return DataType.isDuration(valuesType(argument.field)) ? argument : expecting(argument, 'number');
}

function medianOf(given: Bound): Pick<Aggregate, 'argument' | 'field'> {
  const isDate = DataType.isDate(valuesType(given.field));
  const isNumber = isVariant(given.field) || slotKindOf(given.field) === SlotKind.float;
  const argument = isDate ? coerced(given, TIMESTAMP) : isNumber ? coerced(given, DOUBLE) : given;
  return { argument, field: DataType.isInt(valuesType(argument.field)) ? DOUBLE : plainField(argument) };
}

const plainField = ({ field }: Bound): Field => withType(field, valuesType(field));

function bindAggregate(
  schema: Schema,
  { text, at, name, args, isDistinct }: Expression & { kind: 'call'; name: AggregateName },
): Aggregate {
  if (name === 'count' && args.length === 0) return COUNT_ALL;
  if (args.length !== 1) throw new FilterError(at, `\`${name}\` takes 1 argument`);
  const given = refuseAnyItem(bindExpression(schema, args[0]));
  if (name === 'count') return { text, name, isDistinct, argument: given, field: BIGINT };
  if (name === 'stddev') return { text, name, argument: coerced(expecting(given, 'number'), DOUBLE), field: DOUBLE };
  if (name === 'sum' || name === 'avg') {
    const argument = summable(given);
    const field = sumField(argument);
    return { text, name, argument, field: name === 'avg' && !DataType.isDuration(field.type) ? DOUBLE : field };
  }
  if (!isSortable(given.field)) throw new FilterError(given.at, `${described(given)}, which has no order`);
  return { text, name, ...(name === 'median' ? medianOf(given) : { argument: given, field: plainField(given) }) };
}

const aggregatesIn = (node: Expression): Expression[] =>
  node.kind === 'call' && isAggregate(node.name) ? [node] : childrenOf<Expression>(node).flatMap(aggregatesIn);

function bindKeys(schema: Schema, text: string): Named[] {
  return parseSelect(text).flatMap((item): Named[] => {
    if (item === '*')
      return schema.fields.map((field, column) => ({
        name: field.name,
        node: { kind: 'path', path: wholeColumn(column), field, text: `#${column + 1}`, at: 0 },
      }));
    const node = refuseAnyItem(bindExpression(schema, item.expression));
    const isColumn = node.kind === 'path' && node.path.steps.length === 0;
    return [{ name: item.alias ?? (isColumn ? node.field.name : node.text), node }];
  });
}

/** Throws a `FilterError` for any fault in the keys or the aggregates. `schema` is as stored. */
export async function planGrouping(schema: Schema, { by, aggregates: texts, having }: Grouping): Promise<GroupPlan> {
  await loadFunctions(...by, ...texts, having);
  const keys: Named[] = [];
  for (const text of by)
    keys.push(...(await FilterError.about(`the key \`${text.slice(0, 60)}\``, () => bindKeys(schema, text))));
  const aggregates = new Map([[spellingOf(COUNT_ALL.text), COUNT_ALL]]);
  function collect(expression: Expression): number {
    const calls = aggregatesIn(expression);
    for (const call of calls)
      aggregates.set(
        spellingOf(call.text),
        aggregates.get(spellingOf(call.text)) ?? bindAggregate(schema, call as never),
      );
    return calls.length;
  }

  const measures: GroupPlan['measures'][number][] = [];
  for (const text of texts) {
    await FilterError.about(`the measure \`${text.slice(0, 60)}\``, () => {
      for (const item of parseSelect(text)) {
        if (item === '*' || collect(item.expression) === 0)
          throw new FilterError(
            item === '*' ? 0 : item.expression.at,
            'this does not sum up the rows of a group',
            `Use ${AGGREGATES.join(', ')}, as in \`sum(x)\`.`,
          );
        const { expression, alias } = item;
        measures.push({
          name: alias ?? (spellingOf(expression.text) === spellingOf(COUNT_ALL.text) ? 'count' : expression.text),
          expression,
        });
      }
    });
  }
  if (having?.trim()) await FilterError.about('the filter of the groups', () => collect(parseText(having)));
  if (keys.length + measures.length === 0) throw new DataError('query', 'a grouping needs a key or an aggregate.');
  return { keys, aggregates: [...aggregates.values()], measures, having };
}

/** What one pass over the rows finds. */
export type Pass = Pick<GroupPlan, 'keys' | 'aggregates'>;

/**
 * The first has the aggregates that need no order. Each of the others has a pass that groups by its argument too,
 * and counts the rows, and the values that are not null.
 */
export function passesOf({ keys, aggregates }: GroupPlan): Pass[] {
  const ordered = aggregates.filter(needsOrder).map(({ argument }) => ({
    keys: [...keys, { name: '', node: argument as Bound }],
    aggregates: [COUNT_ALL, { ...COUNT_ALL, argument }],
  }));
  return [{ keys, aggregates: aggregates.filter((one) => !needsOrder(one)) }, ...ordered];
}
