import type { ColumnPath } from '../../src/table/path.ts';
import { useFile } from '../file/store.ts';
import { reportFailure } from '../jobs/jobs.ts';
import { isNarrow, showPanel } from '../shell/panels.ts';
import { narrowFilter } from '../view/filter-actions.ts';

/** Narrows the filter by a predicate on a path, which is given the path as a filter names it. */
export function showRowsWhere(path: ColumnPath, predicate: (subject: string) => string): void {
  const { file } = useFile.getState();
  import('../../src/query/language/value-filter.ts').then(({ filterPathText }) => {
    if (!file || file.connection.signal.aborted) return;
    narrowFilter(predicate(filterPathText(file.fields, path)));
    if (isNarrow()) showPanel('columns', false);
  }, reportFailure);
}
