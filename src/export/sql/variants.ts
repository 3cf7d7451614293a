// A Variant has a type for each value, so whatever is asked of one is asked case by case.

import { Decimal, Field, Int64 } from 'apache-arrow';
import { shreddedType } from '../../variant/shredding.ts';
import type { Dialect, VariantKind } from './dialect.ts';

/** An SQL expression, with the type of its values. */
export interface Term {
  readonly sql: string;
  readonly field: Field;
}

function fieldOfKind(kind: VariantKind): Field {
  if (kind === 'int') return new Field(kind, new Int64());
  if (kind === 'decimal') return new Field(kind, new Decimal(18, 38, 128));
  return shreddedType({ type: kind as 'string' }).children[2];
}

/** Null where `result` gives nothing for a value's kind. For a scalar, it gets the value cast to its own type. */
export function byKind(
  dialect: Dialect,
  variant: string,
  result: (kind: VariantKind, scalar?: Term) => string | undefined,
): string {
  // The words for an object hold its keys, which must not be taken for a type.
  const type = `split_part(${dialect.variantType(variant)}, '(', 1)`;
  const cases = Object.entries(dialect.kinds).flatMap(([name, [pattern, sqlType]]) => {
    const kind = name as VariantKind;
    // DuckDB may cast every row before it looks at the case.
    const sql = result(
      kind,
      sqlType ? { sql: `try_cast(${variant} as ${sqlType})`, field: fieldOfKind(kind) } : undefined,
    );
    const test = pattern.startsWith('%') ? type : dialect.variantType(variant);
    return sql === undefined ? [] : [`when ${test} like '${pattern}' then ${sql}`];
  });
  return cases.length > 0 ? `case ${cases.join(' ')} end` : 'cast(null as boolean)';
}

const NUMBERS: readonly VariantKind[] = ['int', 'decimal', 'float', 'double'];

export const variantDouble = (dialect: Dialect, variant: string): string =>
  byKind(dialect, variant, (kind) => (NUMBERS.includes(kind) ? `try_cast(${variant} as double)` : undefined));

/** Kinds that sort together, in the order of the groups. */
const SORT_GROUPS: readonly (readonly VariantKind[])[] = [
  ['boolean'],
  NUMBERS,
  ['string'],
  ['binary'],
  ['date', 'timestamp', 'timestamp_ntz', 'timestamp_nanos', 'timestamp_ntz_nanos'],
  ['time'],
  ['uuid'],
  ['object', 'array'],
];

/** Sort keys: the group, then the value within it. Exact numbers that round to one double need a key more. */
export function variantSortKeys(dialect: Dialect, variant: string): string[] {
  const group = byKind(dialect, variant, (kind) =>
    kind === 'null' ? undefined : String(SORT_GROUPS.findIndex((kinds) => kinds.includes(kind))),
  );
  const keyOf = (wanted: VariantKind): string[] =>
    dialect.kinds[wanted]?.[1]
      ? [byKind(dialect, variant, (kind, scalar) => (kind === wanted ? scalar?.sql : undefined))]
      : [];
  const within = SORT_GROUPS.flatMap((kinds) =>
    kinds === NUMBERS ? [variantDouble(dialect, variant), largeInteger(keyOf('int')[0])] : kinds.flatMap(keyOf),
  );
  return [group, ...within];
}

/** Null for an integer that a double holds, so that it ties with that double. */
const largeInteger = (integer: string): string =>
  `case when ${integer} not between ${Number.MIN_SAFE_INTEGER} and ${Number.MAX_SAFE_INTEGER} then ${integer} end`;
