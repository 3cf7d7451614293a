import { isVariant } from '../../arrow/variant-field.ts';
import { isVector } from '../../compute/stats/columns/lists.ts';
import { pathField } from '../../paths/field.ts';
import { schemaPaths } from '../../paths/list.ts';
import { type ColumnPath, idOf } from '../../table/path.ts';
import type { Table } from '../../table/table.ts';
import { foundPaths } from '../../variant/list-paths.ts';

/** A Variant's paths are the most common ones in its first rows. */
const SEARCHED_ROWS = 10_000;
const MAX_VARIANT_PATHS = 48;

const startsWith = (path: ColumnPath, start: ColumnPath): boolean =>
  idOf({ ...path, steps: path.steps.slice(0, start.steps.length) }) === idOf(start);

/** The paths into `root`, which is the first. A vector has figures of its own, and its items are left out. */
export async function pathsFrom(table: Table, root: ColumnPath): Promise<ColumnPath[]> {
  const { fields } = table.schema;
  const below = schemaPaths([fields[root.column]], isVector)
    .map(({ path }) => ({ ...path, column: root.column }))
    .filter((path) => path.steps.length > root.steps.length && startsWith(path, root));
  const paths: ColumnPath[] = [];
  for (const path of [root, ...below]) {
    paths.push(path);
    if (isVariant(pathField(fields, path))) paths.push(...(await variantPaths(table, path)));
  }
  return paths;
}

async function variantPaths(table: Table, path: ColumnPath): Promise<ColumnPath[]> {
  const { countFirstPaths } = await import('../../compute/count-paths.ts');
  const { statistics } = await countFirstPaths(table, path, { maxRows: SEARCHED_ROWS, maxBytes: Infinity });
  const all = foundPaths({ path, count: Infinity }, statistics.root);
  const common = new Set(all.toSorted((a, b) => b.count - a.count).slice(0, MAX_VARIANT_PATHS));
  return all.filter((found) => common.has(found)).map((found) => found.path);
}
