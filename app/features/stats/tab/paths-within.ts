import type { Field } from 'apache-arrow';
import { isVariant } from '../../../../src/arrow/variant-field.ts';
import { routeOf } from '../../../../src/paths/field.ts';
import { pathsFrom } from '../../../../src/paths/list.ts';
import { type ColumnPath, idOf } from '../../../../src/table/path.ts';

const leadsInto = (outer: ColumnPath, { column, steps }: ColumnPath): boolean =>
  steps.length > outer.steps.length && idOf({ column, steps: steps.slice(0, outer.steps.length) }) === idOf(outer);

/** The fields and items below `path`, each before those below it. `variantPaths` are all that have been found. */
export function pathsWithin(
  fields: readonly Field[],
  path: ColumnPath,
  variantPaths: readonly ColumnPath[],
): ColumnPath[] {
  const [, ...below] = pathsFrom({ path, field: routeOf(fields, path).end });
  const found = (outer: ColumnPath): ColumnPath[] => variantPaths.filter((inner) => leadsInto(outer, inner));
  if (below.length === 0) return found(path);
  return below.flatMap((child) => [child.path, ...(isVariant(child.field) ? found(child.path) : [])]);
}
