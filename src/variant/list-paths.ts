import { ANY_ITEM, type ColumnPath, into, type PathStep } from '../table/path.ts';
import type { PathCount } from './path-counts.ts';

export interface FoundPath {
  readonly path: ColumnPath;
  /** Never more than its parent's, so that the commonest paths come with their parents. */
  readonly count: number;
}

/** The paths that were counted below `parent`, each before those below it. `order` is of the keys of one object. */
export function foundPaths(
  parent: FoundPath,
  { fields, items }: PathCount,
  order: (a: PathCount, b: PathCount) => number = () => 0,
): FoundPath[] {
  const children = fields.toSorted(order).map((field): [PathStep, PathCount] => [field.name, field]);
  if (items) children.push([ANY_ITEM, items]);
  return children.flatMap(([step, child]) => {
    const found = { path: into(parent.path, step), count: Math.min(parent.count, child.count) };
    return [found, ...foundPaths(found, child, order)];
  });
}
