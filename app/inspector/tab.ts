import type { Field } from 'apache-arrow';
import type { LoadCells } from './use-cells.ts';
import type { Looks } from './use-looks.ts';

/** What each tab of the inspector is given. */
export interface TabProps {
  fields: readonly Field[];
  row: number;
  column: number;
  looks: Looks;
  loadCells: LoadCells;
  onSelectColumn(column: number): void;
}
