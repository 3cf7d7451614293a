import type { ColumnPath } from '../../src/table/path.ts';
import type { PathCount } from '../../src/variant/tally.ts';
import type { OpenFile } from '../file/store.ts';
import { into } from './into.ts';
import { surveysOf } from './store.ts';

function pathsBelow(path: ColumnPath, { fields, items }: PathCount): ColumnPath[] {
  const from = (child: ColumnPath, count: PathCount): ColumnPath[] => [child, ...pathsBelow(child, count)];
  return [
    ...fields.flatMap((field) => from(into(path, field.name), field)),
    ...(items ? from(into(path, { any: true }), items) : []),
  ];
}

/** The paths found so far in the file's Variants, each before those below it. */
export function knownVariantPaths(file: OpenFile): ColumnPath[] {
  return Object.values(surveysOf(file)).flatMap(({ variant, census }) =>
    census ? pathsBelow(variant, census.root) : [],
  );
}
