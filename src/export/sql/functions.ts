// typeof, exists, len and norm.

import { Bool, DataType, Field, Float64, Int32, Utf8 } from 'apache-arrow';
import { valuesType } from '../../paths/field.ts';
import type { FunctionName } from '../../query/language/syntax.ts';
import { typeLabel } from '../../values/type-label.ts';
import { isVariant } from '../../variant/field.ts';
import type { Dialect } from './dialect.ts';
import type { Place } from './paths.ts';
import { byKind, type Term, variantDouble } from './variants.ts';

const FUNCTIONS: Record<FunctionName, readonly [DataType, (dialect: Dialect, place: Place) => string]> = {
  typeof: [new Utf8(), typeOf],
  exists: [new Bool(), (_, place) => exists(place)],
  len: [new Int32(), length],
  norm: [new Float64(), norm],
};

export function applied(dialect: Dialect, place: Place, name: FunctionName | undefined): Term {
  if (!name) return place;
  const [type, call] = FUNCTIONS[name];
  return { sql: call(dialect, place), field: new Field(name, type) };
}

const exists = ({ sql, field, exists: inVariant }: Place): string =>
  (isVariant(field) && inVariant) || `(${sql} is not null)`;

/** The engines do not keep the width of a Variant's integers and decimals, so these stand for all. */
const WIDEST: Record<string, string> = { int: 'int64', decimal: 'decimal16' };

function typeOf(dialect: Dialect, place: Place): string {
  if (!isVariant(place.field))
    return `case when ${place.sql} is null then 'null' else ${dialect.text(typeLabel(place.field))} end`;
  return `case when ${exists(place)} then ${byKind(dialect, place.sql, (kind) => `'${WIDEST[kind] ?? kind}'`)} end`;
}

function length(dialect: Dialect, { sql, field }: Term): string {
  if (isVariant(field)) {
    return byKind(dialect, sql, (kind, scalar) => {
      if (kind === 'object') return dialect.variantKeyCount(sql);
      if (kind === 'array') return dialect.size(dialect.variantItems(sql), 'list');
      return scalar && (kind === 'string' || kind === 'binary') ? length(dialect, scalar) : undefined;
    });
  }
  const type = valuesType(field);
  if (DataType.isUtf8(type)) return `length(${sql})`;
  if (DataType.isBinary(type) || DataType.isFixedSizeBinary(type)) return `octet_length(${sql})`;
  return dialect.size(sql, DataType.isMap(type) ? 'map' : 'list');
}

function norm(dialect: Dialect, { sql, field }: Term): string {
  const [list, number] = isVariant(field)
    ? [dialect.variantItems(sql), variantDouble(dialect, 'x')]
    : [sql, 'cast(x as double)'];
  return `sqrt(${dialect.sum(dialect.transform(list, 'x', `power(${number}, 2)`))})`;
}
