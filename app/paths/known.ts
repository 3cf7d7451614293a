import type { ColumnPath } from '../../src/table/path.ts';
import { hasVariant } from '../../src/variant/field.ts';
import type { PathCount } from '../../src/variant/tally.ts';
import type { OpenFile } from '../file/store.ts';
import { wholeColumn } from '../view/state.ts';
import { variantsIn } from './branches.ts';
import { into } from './into.ts';
import { surveysOf } from './store.ts';
import { surveyFirstRows } from './survey.ts';

/** Further Variants are looked at only when they are opened in the column list. */
const MOST_UNASKED = 8;

function pathsBelow(path: ColumnPath, { fields, items }: PathCount): ColumnPath[] {
  const from = (child: ColumnPath, count: PathCount): ColumnPath[] => [child, ...pathsBelow(child, count)];
  return [
    ...fields.toSorted((a, b) => b.count - a.count).flatMap((field) => from(into(path, field.name), field)),
    ...(items ? from(into(path, { any: true }), items) : []),
  ];
}

/** Starts to look at the first rows of the file's first Variants. */
export function surveyVariants(file: OpenFile): void {
  const variants = file.fields.flatMap((field, at) => (hasVariant(field) ? variantsIn(wholeColumn(at), field) : []));
  for (const variant of variants.slice(0, MOST_UNASKED)) void surveyFirstRows(file, variant);
}

/** The paths found so far in the file's Variants, the common first, and each before those below it. The first call starts the search. */
export function knownVariantPaths(file: OpenFile): ColumnPath[] {
  // A caller may be drawing, when no store may change.
  queueMicrotask(() => surveyVariants(file));
  return Object.values(surveysOf(file)).flatMap(({ variant, census }) =>
    census ? pathsBelow(variant, census.root) : [],
  );
}
