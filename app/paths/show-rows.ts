import { filterPathText } from '../../src/query/language/value-filter.ts';
import type { ColumnPath } from '../../src/table/path.ts';
import { useFile } from '../file/store.ts';
import { isNarrow, showPanel } from '../shell/panels.ts';
import { narrowFilter } from '../view/filter-actions.ts';

/** Narrows the filter by a predicate on a path, which is given the path as a filter names it. */
export function showRowsWhere(path: ColumnPath, predicate: (subject: string) => string): void {
  const { file } = useFile.getState();
  if (!file) return;
  narrowFilter(predicate(filterPathText(file.fields, path)));
  if (isNarrow()) showPanel('columns', false);
}
