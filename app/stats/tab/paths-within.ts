import { DataType, type Field } from 'apache-arrow';
import { routeOf, valuesType } from '../../../src/paths/field.ts';
import type { ColumnPath } from '../../../src/table/path.ts';
import { isVariant } from '../../../src/variant/field.ts';
import { into } from '../../paths/into.ts';
import { idOf } from '../../view/state.ts';

const leadsInto = (outer: ColumnPath, { column, steps }: ColumnPath): boolean =>
  steps.length > outer.steps.length && idOf({ column, steps: steps.slice(0, outer.steps.length) }) === idOf(outer);

/** The fields and items below `path`, each before those below it. `variantPaths` are all that have been found. */
export function pathsWithin(
  fields: readonly Field[],
  path: ColumnPath,
  variantPaths: readonly ColumnPath[],
): ColumnPath[] {
  const { end } = routeOf(fields, path);
  if (isVariant(end)) return variantPaths.filter((found) => leadsInto(path, found));
  const type = valuesType(end);
  const hasItems = DataType.isList(type) || DataType.isFixedSizeList(type) || DataType.isMap(type);
  const names = DataType.isStruct(type) ? [...new Set(type.children.map(({ name }) => name))] : [];
  const children = hasItems ? [into(path, { any: true })] : names.map((name) => into(path, name));
  return children.flatMap((child) => [child, ...pathsWithin(fields, child, variantPaths)]);
}
