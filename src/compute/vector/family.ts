import { DataType, type Field } from 'apache-arrow';
import { isVariant } from '../../arrow/variant-field.ts';
import { valuesType } from '../../paths/field.ts';
import { type Domain, domainOf, nanosPerTick } from '../domain.ts';

/** Types whose values can be compared with each other, in the order in which a Variant's are sorted. */
export const FAMILIES = ['boolean', 'number', 'text', 'bytes', 'instant', 'time', 'span', 'uuid'] as const;

/** A stored integer stands for itself × `factor` × 10^-`scale`. Times count nanoseconds. */
export interface Family {
  readonly name: (typeof FAMILIES)[number];
  readonly factor: bigint;
  readonly scale: number;
}

const FAMILY_OF: Record<Domain['kind'], Family['name']> = {
  boolean: 'boolean',
  integer: 'number',
  float: 'number',
  digits: 'number',
  text: 'text',
  binary: 'bytes',
  uuid: 'uuid',
  date: 'instant',
  timestamp: 'instant',
  time: 'time',
  duration: 'span',
  interval: 'span',
};

/** Undefined for a type without an order. */
export function familyOf(field: Field): Family | undefined {
  const domain = domainOf(field);
  if (!domain) return undefined;
  return {
    name: FAMILY_OF[domain.kind],
    factor: nanosPerTick(domain) ?? 1n,
    scale: 'scale' in domain ? domain.scale : 0,
  };
}

/** Whether rows can be sorted by a path, without `[*]`, that ends at this field. */
export const isSortable = (field: Field): boolean =>
  isVariant(field) || familyOf(field) !== undefined || DataType.isNull(valuesType(field));
