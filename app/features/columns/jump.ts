import { type ColumnPath, idOf } from '../../../src/table/path.ts';
import { isNarrow, showPanel, showSection } from '../../tab/panels.ts';
import type { Tab } from '../../tab/tab.ts';
import { showColumn } from '../../tab/view/column-actions.ts';
import { goToColumn } from '../../tab/viewport/navigation.ts';
import { focusGrid } from '../../ui/focus.ts';

/** Shows the column, and takes the selection and the keyboard there. */
export function jumpTo(tab: Tab, source: ColumnPath): void {
  showSection(tab, 'Rows');
  showColumn(tab, source);
  if (isNarrow()) showPanel(tab, 'columns', false);
  goToColumn(tab, idOf(source));
  focusGrid();
}
