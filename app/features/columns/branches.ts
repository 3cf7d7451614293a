// The paths one step below another: from the schema outside a Variant, and from its path statistics within one.

import { DataType, type Field } from 'apache-arrow';
import { hopFrom, valuesType } from '../../../src/paths/field.ts';
import { childPaths, type ListedPath } from '../../../src/paths/list.ts';
import { ANY_ITEM, type ColumnPath, into } from '../../../src/table/path.ts';
import type { PathCount } from '../../../src/variant/path-counts.ts';

/** What a count is a share of. Below `[*]` or `*`, a row may have many values. */
interface Whole {
  readonly count: number;
  readonly noun: 'row' | 'item' | 'value';
}

export interface PathBranch {
  readonly name: string;
  /** Undefined at and below `*`, which no path can name. */
  readonly path: ColumnPath | undefined;
  readonly count: PathCount;
  readonly whole: Whole;
  /** For `[*]` and `*`: how many arrays or objects its values are spread over. */
  readonly holders?: number;
}

const isAnyItem = ({ steps }: ColumnPath): boolean => typeof steps.at(-1) === 'object';

/** The items of a list or a map get a line only where there are named paths below them. */
export function schemaBranches(path: ColumnPath, field: Field): (ListedPath & { readonly name: string })[] {
  return childPaths({ path, field }).flatMap((child) => {
    if (!isAnyItem(child.path)) return { ...child, name: child.field.name };
    return hasPaths(child.field) ? { ...child, name: '[*]' } : [];
  });
}

/** Whether the list shows anything below the field. */
export function hasPaths(field: Field): boolean {
  const [type, item] = [valuesType(field), hopFrom(field, ANY_ITEM)?.to];
  return item ? hasPaths(item) : DataType.isStruct(type) && type.children.length > 0;
}

/** The commonest keys come first, unless they are to be as they were written. */
export function pathBranches(
  { path, count, whole }: Pick<PathBranch, 'path' | 'count' | 'whole'>,
  isAsWritten: boolean,
): PathBranch[] {
  const { fields, others, items, types } = count;
  const branches = fields
    .toSorted((a, b) => (isAsWritten ? 0 : b.count - a.count))
    .map((field): PathBranch => ({ name: field.name, path: path && into(path, field.name), count: field, whole }));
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
