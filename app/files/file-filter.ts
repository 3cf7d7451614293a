import { valueFilter } from '../../src/query/language/value-filter.ts';
import type { FolderFacts } from '../../src/table/files.ts';
import type { OpenFile } from '../file/store.ts';
import { showTab } from '../shell/panels.ts';
import { narrowFilter } from '../view/filter-actions.ts';
import { wholeColumn } from '../view/state.ts';
import { useView } from '../view/store.ts';

/** The filter on each side of the last choice of a file. */
const lastChoice = new WeakMap<OpenFile, { readonly before: string; readonly after: string }>();

/** Keeps the rows of one file of a folder. No row is in two files, so a second choice replaces the first. */
export function filterByFile(folder: OpenFile, { fileColumn }: FolderFacts, name: string): void {
  const value = { kind: 'text', type: 'string', bytes: new TextEncoder().encode(name) } as const;
  const predicate = fileColumn !== undefined && valueFilter(folder.fields, wholeColumn(fileColumn), value, 'keep');
  if (!predicate) return;
  const last = lastChoice.get(folder);
  if (last?.after === useView.getState().filter) useView.setState({ filter: last.before });
  const before = useView.getState().filter;
  narrowFilter(predicate);
  lastChoice.set(folder, { before, after: useView.getState().filter });
  showTab('Rows');
}
