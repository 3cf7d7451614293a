// The paths one step below another: from the schema outside a Variant, and from a census within one.

import { DataType, type Field } from 'apache-arrow';
import { valuesType } from '../../src/paths/field.ts';
import type { ColumnPath } from '../../src/table/path.ts';
import { isVariant } from '../../src/variant/field.ts';
import type { PathCount } from '../../src/variant/tally.ts';
import { into } from './into.ts';

export interface SchemaBranch {
  readonly name: string;
  readonly path: ColumnPath;
  readonly field: Field;
}

/** What a count is a share of. Below `[*]` or `*`, a row may have many values. */
interface Whole {
  readonly count: number;
  readonly noun: 'row' | 'item' | 'value';
}

export interface CensusBranch {
  readonly name: string;
  /** Undefined at and below `*`, which no path can name. */
  readonly path: ColumnPath | undefined;
  readonly count: PathCount;
  readonly whole: Whole;
  /** For `[*]` and `*`: how many arrays or objects its values are spread over. */
  readonly holders?: number;
}

const ANY_ITEM = { any: true } as const;

export function schemaBranches(path: ColumnPath, field: Field): SchemaBranch[] {
  const type = valuesType(field);
  if (isVariant(field)) return [];
  if (DataType.isStruct(type)) {
    // A path reaches only the first of two fields with one name.
    const seen = new Set<string>();
    const children = type.children.filter(({ name }) => !seen.has(name) && seen.add(name));
    return children.map((child) => ({ name: child.name, path: into(path, child.name), field: child }));
  }
  const item = DataType.isList(type) || DataType.isFixedSizeList(type) ? type.children[0] : undefined;
  return item && hasPaths(item) ? [{ name: '[*]', path: into(path, ANY_ITEM), field: item }] : [];
}

/** Whether the list shows anything below the field. */
export function hasPaths(field: Field): boolean {
  const type = valuesType(field);
  if (DataType.isList(type) || DataType.isFixedSizeList(type)) return hasPaths(type.children[0]);
  return DataType.isStruct(type) && type.children.length > 0;
}

/** The commonest keys come first. */
export function censusBranches({ path, count, whole }: Pick<CensusBranch, 'path' | 'count' | 'whole'>): CensusBranch[] {
  const { fields, others, items, types } = count;
  const branches = fields
    .toSorted((a, b) => b.count - a.count)
    .map((field): CensusBranch => ({ name: field.name, path: path && into(path, field.name), count: field, whole }));
  if (others) {
    const values: Whole = { count: others.count, noun: 'value' };
    branches.push({ name: '*', path: undefined, count: others, whole: values, holders: types.object });
  }
  if (items) {
    const allItems: Whole = { count: items.count, noun: 'item' };
    branches.push({
      name: '[*]',
      path: path && into(path, ANY_ITEM),
      count: items,
      whole: allItems,
      holders: types.array,
    });
  }
  return branches;
}

/** The Variants at or below a field. */
export function variantsIn(path: ColumnPath, field: Field): ColumnPath[] {
  return isVariant(field)
    ? [path]
    : schemaBranches(path, field).flatMap((branch) => variantsIn(branch.path, branch.field));
}
