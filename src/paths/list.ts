// The paths that a schema has. Those within a Variant are in the data, and variant/list-paths.ts lists them.

import { DataType, type Field } from 'apache-arrow';
import { isVariant } from '../arrow/variant-field.ts';
import { ANY_ITEM, type ColumnPath, into, wholeColumn } from '../table/path.ts';
import { hopFrom, valuesType } from './field.ts';

export interface ListedPath {
  readonly path: ColumnPath;
  readonly field: Field;
}

/** Those one step down: a struct's fields, or any item of a list or a map. */
export function childPaths({ path, field }: ListedPath): ListedPath[] {
  const type = valuesType(field);
  if (isVariant(field)) return [];
  if (!DataType.isStruct(type)) {
    const hop = hopFrom(field, ANY_ITEM);
    return hop ? [{ path: into(path, ANY_ITEM), field: hop.to }] : [];
  }
  // A path reaches only the first of two fields with one name.
  const seen = new Set<string>();
  const children = type.children.filter(({ name }) => !seen.has(name) && seen.add(name));
  return children.map((child) => ({ path: into(path, child.name), field: child }));
}

/** `top`, and each path below it before its own. Nothing is listed below a field that `isLeaf`. */
export const pathsFrom = (top: ListedPath, isLeaf?: (field: Field) => boolean): ListedPath[] => [
  top,
  ...(isLeaf?.(top.field) ? [] : childPaths(top).flatMap((child) => pathsFrom(child, isLeaf))),
];

/** Each column, followed by the paths into it. */
export const schemaPaths = (fields: readonly Field[], isLeaf?: (field: Field) => boolean): ListedPath[] =>
  fields.flatMap((field, column) => pathsFrom({ path: wholeColumn(column), field }, isLeaf));
