import { DataType, type Field } from 'apache-arrow';
import { valuesType } from '../paths/field.ts';
import { pathReader } from '../paths/path-reader.ts';
import { isList, isVector } from '../stats/columns/lists.ts';
import type { ColumnPath, PathStep } from '../table/path.ts';
import { projectionOf } from '../table/projection.ts';
import { DEFAULT_CHUNK, type Table } from '../table/table.ts';
import { isVariant } from '../variant/field.ts';
import type { PathCount } from '../variant/tally.ts';

/** A Variant's paths are the most common ones in its first rows. */
const SEARCHED_ROWS = 10_000;
const MOST_VARIANT_PATHS = 48;

const ANY: PathStep = { any: true };

const stepInto = ({ column, steps }: ColumnPath, step: PathStep): ColumnPath => ({ column, steps: [...steps, step] });

/** Each column, followed by the paths into it. */
export async function pathsIn(table: Table): Promise<ColumnPath[]> {
  const paths: ColumnPath[] = [];
  async function visit(field: Field, path: ColumnPath): Promise<void> {
    const type = valuesType(field);
    paths.push(path);
    if (isVariant(field)) paths.push(...(await variantPaths(table, path)));
    else if (DataType.isMap(type)) await visit(type.children[0].type.children[1], stepInto(path, ANY));
    else if (isList(field) && !isVector(field)) await visit(type.children[0], stepInto(path, ANY));
    else if (DataType.isStruct(type)) {
      // A path names the first of the fields that share a name.
      const named = new Map(type.children.toReversed().map((child) => [child.name, child]));
      for (const child of type.children)
        if (named.get(child.name) === child) await visit(child, stepInto(path, child.name));
    }
  }
  for (const [column, field] of table.schema.fields.entries()) await visit(field, { column, steps: [] });
  return paths;
}

async function variantPaths(table: Table, path: ColumnPath): Promise<ColumnPath[]> {
  if (table.numRows === 0) return [];
  const counter = new (await import('../variant/census.ts')).PathCounter();
  const reader = await pathReader(table.schema, path);
  const columns = projectionOf(reader.needs);
  const rows = [{ start: 0, end: Math.min(table.numRows, SEARCHED_ROWS) }];
  for await (const batch of table.read({ ...DEFAULT_CHUNK, columns, rows }))
    counter.add(reader.extract(batch, columns).data);
  const all = pathsBelow(counter.result().root, path, Infinity);
  const common = new Set(all.toSorted((a, b) => b.count - a.count).slice(0, MOST_VARIANT_PATHS));
  return all.filter((found) => common.has(found)).map((found) => found.path);
}

/** No path counts for more than its parent, so that none is chosen without it. */
function pathsBelow(
  { fields, items }: PathCount,
  parent: ColumnPath,
  most: number,
): { path: ColumnPath; count: number }[] {
  const children = fields.map((field): [PathStep, PathCount] => [field.name, field]);
  if (items) children.push([ANY, items]);
  return children.flatMap(([step, child]) => {
    const found = { path: stepInto(parent, step), count: Math.min(most, child.count) };
    return [found, ...pathsBelow(child, found.path, found.count)];
  });
}
