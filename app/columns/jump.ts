import type { ColumnPath } from '../../src/table/path.ts';
import { focusGrid, goToColumn } from '../grid/navigation.ts';
import { isNarrow, showPanel } from '../shell/panels.ts';
import { showColumn } from '../view/column-actions.ts';
import { idOf } from '../view/state.ts';

/** Shows the column, and takes the selection and the keyboard there. */
export function jumpTo(source: ColumnPath): void {
  showColumn(source);
  if (isNarrow()) showPanel('columns', false);
  goToColumn(idOf(source));
  focusGrid();
}
