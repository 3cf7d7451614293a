import type { ColumnPath } from '../../src/table/path.ts';
import { focusGrid, goToColumn } from '../grid/navigation.ts';
import { firstItemPath } from '../paths/branches.ts';
import { isNarrow, showPanel } from '../shell/panels.ts';
import { showColumn } from '../view/column-actions.ts';
import { idOf } from '../view/state.ts';

/** Shows the column, and takes the selection and the keyboard there. */
export function jumpTo(path: ColumnPath): void {
  const source = firstItemPath(path);
  showColumn(source);
  if (isNarrow()) showPanel('columns', false);
  goToColumn(idOf(source));
  focusGrid();
}
