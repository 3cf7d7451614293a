// Where a path leads in a schema. No data is read and no Variant code is loaded.

import { DataType, Field, List } from 'apache-arrow';
import { entryType } from '../arrow/fields.ts';
import { isVariant, variantField, variantPathField } from '../arrow/variant-field.ts';
import { DataError } from '../errors.ts';
import type { ColumnPath, PathStep } from '../table/path.ts';

/** A step taken outside any Variant. */
export interface Hop {
  readonly from: Field;
  readonly step: PathStep;
  readonly container: 'struct' | 'list' | 'map';
  readonly to: Field;
  /** Of the child that it leads to. In a map that takes two: the entries, then their values. */
  readonly positions: readonly number[];
}

export interface Route {
  readonly hops: readonly Hop[];
  /** The stored field that the hops end at. If it is a Variant, the steps that are left lead into it. */
  readonly end: Field;
}

export const valuesType = ({ type }: Field): DataType => entryType(type);

export const hasOrderedCategories = ({ type }: Field): boolean => DataType.isDictionary(type) && type.isOrdered;

/** Throws a `query` error if `fields` have no such path. */
export function routeOf(fields: readonly Field[], { column, steps }: ColumnPath): Route {
  let end = fields[column];
  if (!end) throw new DataError('query', `there is no column number ${column}.`);
  const hops: Hop[] = [];
  for (const step of steps) {
    if (isVariant(end)) break;
    const hop = hopFrom(end, step);
    if (!hop)
      throw new DataError(
        'query',
        `\`${end.name}\` ${typeof step === 'string' ? `has no field \`${step}\`` : 'is not a list'}.`,
      );
    hops.push(hop);
    end = hop.to;
  }
  return { hops, end };
}

/** Whether `fields` have such a path. */
export function leadsSomewhere(fields: readonly Field[], path: ColumnPath): boolean {
  try {
    routeOf(fields, path);
    return true;
  } catch (error) {
    if (error instanceof DataError) return false;
    throw error;
  }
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

/** Where one step from a field leads, outside any Variant. Undefined if the field has no such part. */
export function hopFrom(from: Field, step: PathStep): Hop | undefined {
  const type = valuesType(from);
  if (DataType.isStruct(type) && typeof step === 'string') {
    const position = type.children.findIndex(({ name }) => name === step);
    return position < 0
      ? undefined
      : { from, step, container: 'struct', positions: [position], to: type.children[position] };
  }
  if (DataType.isMap(type)) {
    const [key, to] = type.children[0].type.children;
    const isKey =
      typeof step === 'object' || (typeof step === 'string' ? DataType.isUtf8 : DataType.isInt)(valuesType(key));
    return isKey ? { from, step, container: 'map', positions: [0, 1], to } : undefined;
  }
  const isList = DataType.isList(type) || DataType.isFixedSizeList(type);
  return isList && typeof step !== 'string'
    ? { from, step, container: 'list', positions: [0], to: type.children[0] }
    : undefined;
}

/** Of the column that shows a path with `[*]`: a list of all the values that it reaches. */
export const listField = (item: Field): Field<List> => new Field(item.name, new List(item), false);
