import { DataType, type Field } from 'apache-arrow';
import { valuesType } from '../../paths/field.ts';
import type { PathStep } from '../../table/path.ts';
import { isVariant } from '../../variant/field.ts';
import { cannotSay, type Dialect, hasAmbiguousNames } from './dialect.ts';
import type { Term } from './variants.ts';

/** Where a path has led. */
export interface Place extends Term {
  /** Within a Variant: whether there is a value here, be it null. */
  readonly exists?: string;
}

/** Combines what `body` gives for each item of a list. */
type Spread = (list: string, variable: string, body: string, isLast: boolean) => string;

/** The SQL that `end` makes of the place at `steps`, within one `spread` for each `[*]`. */
export function follow(
  dialect: Dialect,
  start: Place,
  steps: readonly PathStep[],
  spread: Spread,
  end: (place: Place) => string,
): string {
  let place = start;
  for (const [i, step] of steps.entries()) {
    if (typeof step !== 'object') {
      place = stepFrom(dialect, place, step);
      continue;
    }
    const rest = steps.slice(i + 1);
    const item = { sql: `item${rest.length}`, field: itemField(place.field), exists: 'true' };
    const isLast = rest.every((later) => typeof later !== 'object');
    return spread(itemsOf(dialect, place), item.sql, follow(dialect, item, rest, spread, end), isLast);
  }
  return end(place);
}

function itemField(field: Field): Field {
  if (isVariant(field)) return field;
  const type = valuesType(field);
  return DataType.isMap(type) ? type.children[0].type.children[1] : type.children[0];
}

function itemsOf(dialect: Dialect, { sql, field }: Term): string {
  if (isVariant(field)) return dialect.variantItems(sql);
  return DataType.isMap(valuesType(field)) ? `map_values(${sql})` : sql;
}

export function stepFrom(dialect: Dialect, { sql, field }: Term, step: string | number): Place {
  if (isVariant(field)) return { sql: dialect.variantStep(sql, step), field, exists: dialect.variantHas(sql, step) };
  const type = valuesType(field);
  if (DataType.isMap(type))
    return {
      sql: dialect.entry(sql, typeof step === 'string' ? dialect.text(step) : `${step}`),
      field: itemField(field),
    };
  if (typeof step === 'number') return { sql: dialect.item(sql, step), field: itemField(field) };
  if (hasAmbiguousNames(type.children)) {
    const what = `tell apart the fields of \`${field.name}\`, whose names are empty or differ only in case`;
    throw cannotSay(dialect, what, 'Use the whole column.');
  }
  return {
    sql: `${sql}.${dialect.name(step)}`,
    field: type.children[type.children.findIndex(({ name }) => name === step)],
  };
}
