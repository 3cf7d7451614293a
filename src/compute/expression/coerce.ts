// The conversions that need not be written.

import { DataType, Field } from 'apache-arrow';
import { isVariant } from '../../arrow/variant-field.ts';
import { valuesType } from '../../paths/field.ts';
import { typeLabel } from '../../values/type-label.ts';
import { FilterError } from '../language/filter-error.ts';
import { canCast } from '../vector/cast.ts';
import { type Family, familyOf } from '../vector/family.ts';
import { BIGINT, DOUBLE, NULL, TEXT } from '../vector/vector.ts';
import { type Bound, type BoundAs, described } from './bound.ts';
import { castNameOf, commonField, holds, TIMESTAMP_UTC } from './types.ts';

export const isNull = ({ field }: Bound): boolean => DataType.isNull(valuesType(field));

export const familyName = ({ field }: Bound): Family['name'] | undefined => familyOf(field)?.name;

/** A string or a Variant, which takes the type that is asked of it. */
export const isOpen = (node: Bound): boolean =>
  isVariant(node.field) || (node.kind === 'constant' && node.literal?.kind === 'string');

export function coerced(node: Bound, field: Field): Bound {
  if (typeLabel(node.field) === typeLabel(field)) return node;
  const { text, at } = node;
  return { kind: 'cast', operand: node, mode: isVariant(node.field) ? 'exact' : 'strict', field, text, at };
}

const WANTED = { number: 'a number', text: 'text', instant: 'a date or a timestamp' };
const DEFAULTS = { number: DOUBLE, text: TEXT, instant: TIMESTAMP_UTC };

/** An argument of one family, in its own type if it has one. */
export function expecting(node: Bound, family: keyof typeof WANTED): Bound {
  if (isNull(node) && family === 'number') return coerced(node, BIGINT);
  if (isNull(node) || isOpen(node)) return coerced(node, DEFAULTS[family]);
  if (familyName(node) === family) return node;
  const advice = canCast(node.field, DEFAULTS[family])
    ? `Cast it first, as in \`x::${castNameOf(DEFAULTS[family])}\`.`
    : undefined;
  throw new FilterError(node.at, `${described(node)}, where ${WANTED[family]} is needed`, advice);
}

export function expectingInteger(node: Bound): Bound {
  if (DataType.isInt(valuesType(node.field)) || isNull(node) || isOpen(node)) return coerced(node, BIGINT);
  throw new FilterError(node.at, `${described(node)}, where a whole number is needed`);
}

export function constantOf(node: Bound, kind: 'string' | 'number', what: string): string {
  if (
    node.kind === 'constant' &&
    node.literal?.kind === kind &&
    (kind === 'string' || /^-?\d{1,4}$/.test(node.literal.text))
  )
    return node.literal.text;
  throw new FilterError(
    node.at,
    `${what} must be ${kind === 'string' ? 'text in single quotes' : 'a small whole number'}`,
  );
}

/** The type in which values meet. A whole number that is written out takes the type of the others if it fits. */
export function commonOf(nodes: readonly Bound[]): Field {
  const typed = nodes.filter((node) => !isOpen(node));
  const isLoose = (node: Bound): node is BoundAs<'constant'> =>
    node.kind === 'constant' && !!node.literal && DataType.isInt(node.field.type);
  let common = NULL;
  for (const node of [...typed.filter((one) => !isLoose(one)), ...typed.filter(isLoose)]) {
    const fits = isLoose(node) && DataType.isInt(valuesType(common)) && holds(common, node.value as bigint);
    const met = fits
      ? common
      : commonField(common, node.field) && commonField(common === NULL ? node.field : common, node.field);
    if (!met)
      throw new FilterError(
        node.at,
        common === NULL
          ? `${described(node)}, which is not a single value`
          : `${described(node)}, which does not go with ${typeLabel(common)}`,
      );
    common = met;
  }
  if (nodes.some(({ field }) => isVariant(field)) && familyOf(common)?.name === 'number') return DOUBLE;
  if (DataType.isNull(valuesType(common))) return typed.length < nodes.length ? TEXT : NULL;
  return new Field('', valuesType(common), true, familyOf(common)?.name === 'uuid' ? common.metadata : undefined);
}
