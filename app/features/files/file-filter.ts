import { valueFilter } from '../../../src/compute/language/value-filter.ts';
import { utf8 } from '../../../src/io/utf8.ts';
import type { FolderFacts } from '../../../src/table/files.ts';
import { wholeColumn } from '../../../src/table/path.ts';
import { showSection } from '../../tab/panels.ts';
import type { Tab } from '../../tab/tab.ts';
import { narrowFilter } from '../../tab/view/filter-actions.ts';

/** The filter on each side of the last choice of a file. */
const newChoice = (): { before: string; after?: string } => ({ before: '' });

/** Keeps the rows of one file of a folder. No row is in two files, so a second choice replaces the first. */
export function filterByFile(tab: Tab, { fileColumn }: FolderFacts, name: string): void {
  const value = { kind: 'text', type: 'string', bytes: utf8(name) } as const;
  const predicate = fileColumn !== undefined && valueFilter(tab.fields, wholeColumn(fileColumn), value, 'keep');
  if (!predicate) return;
  const last = tab.part(newChoice);
  if (last.after === tab.view.getState().filter) tab.view.setState({ filter: last.before });
  last.before = tab.view.getState().filter;
  narrowFilter(tab, predicate);
  last.after = tab.view.getState().filter;
  showSection(tab, 'Rows');
}
