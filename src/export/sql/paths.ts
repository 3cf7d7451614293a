import { DataType, type Field } from 'apache-arrow';
import { isVariant } from '../../arrow/variant-field.ts';
import { type Hop, hopFrom, valuesType } from '../../paths/field.ts';
import type { PathStep } from '../../table/path.ts';
import { cannotSay, type Dialect, hasAmbiguousNames } from './dialect.ts';
import type { Term } from './variants.ts';

/** Where a path has led. */
export interface PathTerm extends Term {
  /** Within a Variant: whether there is a value here, be it null. */
  readonly exists?: string;
}

/** Combines what `body` gives for each item of a list. */
type Spread = (list: string, variable: string, body: string, isLast: boolean) => string;

/** The SQL that `end` makes of the place at `steps`, within one `spread` for each `[*]`. */
export function follow(
  dialect: Dialect,
  start: PathTerm,
  steps: readonly PathStep[],
  spread: Spread,
  end: (place: PathTerm) => string,
): string {
  let place = start;
  for (const [i, step] of steps.entries()) {
    if (typeof step !== 'object') {
      place = stepFrom(dialect, place, step);
      continue;
    }
    const rest = steps.slice(i + 1);
    const item = { sql: `item${rest.length}`, field: fieldAfter(place.field, step), exists: 'true' };
    const isLast = rest.every((later) => typeof later !== 'object');
    return spread(itemsOf(dialect, place), item.sql, follow(dialect, item, rest, spread, end), isLast);
  }
  return end(place);
}

/** The filter has been bound, so each step leads somewhere. */
const fieldAfter = (field: Field, step: PathStep): Field =>
  isVariant(field) ? field : (hopFrom(field, step) as Hop).to;

function itemsOf(dialect: Dialect, { sql, field }: Term): string {
  if (isVariant(field)) return dialect.variantItems(sql);
  return DataType.isMap(valuesType(field)) ? `map_values(${sql})` : sql;
}

export function stepFrom(dialect: Dialect, { sql, field }: Term, step: string | number): PathTerm {
  if (isVariant(field) && typeof step === 'number' && step < 0)
    throw cannotSay(dialect, "count a Variant's items from the end", 'Use an index from the start.');
  if (isVariant(field)) return { sql: dialect.variantStep(sql, step), field, exists: dialect.variantHas(sql, step) };
  const { container, to } = hopFrom(field, step) as Hop;
  if (container === 'map')
    return { sql: dialect.entry(sql, typeof step === 'string' ? dialect.text(step) : `${step}`), field: to };
  if (typeof step === 'number') return { sql: dialect.item(sql, step), field: to };
  if (hasAmbiguousNames(valuesType(field).children)) {
    const what = `tell apart the fields of \`${field.name}\`, whose names are empty or differ only in case`;
    throw cannotSay(dialect, what, 'Use the whole column.');
  }
  return { sql: `${sql}.${dialect.name(step)}`, field: to };
}
