// Where a path leads in a schema. No data is read and no Variant code is loaded.

import { DataType, Field } from 'apache-arrow';
import { DataError } from '../errors.ts';
import type { ColumnPath, PathStep } from '../table/path.ts';
import { isVariant, variantField, variantPathField } from '../variant/field.ts';

/** A step taken outside any Variant. */
export interface Hop {
  readonly from: Field;
  readonly step: PathStep;
  /** Of the child that it leads to. In a map that takes two: the entries, then their values. */
  readonly positions: readonly number[];
}

export interface Route {
  readonly hops: readonly Hop[];
  /** The stored field that the hops end at. If it is a Variant, the steps that are left lead into it. */
  readonly end: Field;
}

export const valuesType = ({ type }: Field): DataType => (DataType.isDictionary(type) ? type.dictionary : type);

/** Throws a `query` error if `fields` have no such path. */
export function routeOf(fields: readonly Field[], { column, steps }: ColumnPath): Route {
  let end = fields[column];
  if (!end) throw new DataError('query', `there is no column number ${column}.`);
  const hops: Hop[] = [];
  for (const step of steps) {
    if (isVariant(end)) break;
    const positions = positionsOf(end, step);
    hops.push({ from: end, step, positions });
    for (const position of positions) end = valuesType(end).children[position];
  }
  return { hops, end };
}

/** The name and type of the values at `path`. A Variant is given as unshredded, however it is stored. */
export function pathField(fields: readonly Field[], path: ColumnPath): Field {
  const { hops, end } = routeOf(fields, path);
  if (isVariant(end)) return variantEnd(end, path.steps.slice(hops.length));
  return hops.length > 0 ? new Field(end.name, end.type, true, end.metadata) : end;
}

/** The field that `steps` into a Variant give, named for the last key among them. */
export function variantEnd({ name }: Field, steps: readonly PathStep[], type?: DataType): Field {
  if (steps.length === 0) return variantField(name, type);
  return variantPathField(steps.findLast((step) => typeof step === 'string') ?? name, type);
}

function positionsOf(field: Field, step: PathStep): number[] {
  const type = valuesType(field);
  if (DataType.isStruct(type) && typeof step === 'string') {
    const position = type.children.findIndex((child) => child.name === step);
    if (position >= 0) return [position];
  }
  if (DataType.isMap(type)) {
    const key = valuesType(type.children[0].type.children[0]);
    if (typeof step === 'object' || (typeof step === 'string' ? DataType.isUtf8(key) : DataType.isInt(key)))
      return [0, 1];
  }
  if ((DataType.isList(type) || DataType.isFixedSizeList(type)) && typeof step !== 'string') return [0];
  const fault = typeof step === 'string' ? `has no field \`${step}\`` : 'is not a list';
  throw new DataError('query', `\`${field.name}\` ${fault}.`);
}
