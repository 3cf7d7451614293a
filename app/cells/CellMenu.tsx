import { Braces, Copy, Table2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Separator } from 'react-aria-components';
import { createPortal } from 'react-dom';
import { copySelection } from '../export/copy.ts';
import type { OpenFile } from '../file/store.ts';
import { filterByCell } from '../filter/by-value.ts';
import { VALUE_ACTIONS } from '../filter/ValueActions.tsx';
import { reportFailure } from '../jobs/jobs.ts';
import { useRows } from '../view/rows.ts';
import { useView } from '../view/store.ts';
import { GridMenu, menuItem } from './GridMenu.tsx';
import { hasManyValues } from './list-field.ts';
import { type CellMenuPlace, closeCellMenu } from './menu-store.ts';

/** Its filters are for the cell that it was opened on, and its copies for the whole selection. */
export function CellMenu({ file, place: { cell, x, y } }: { file: OpenFile; place: CellMenuPlace }): ReactNode {
  const anchor = useRef<HTMLDivElement>(null);
  const source = useView((view) => view.columns.find(({ id }) => id === cell.column)?.source);
  const cells = useRows((rows) => rows.cells);
  const [openedOn] = useState(cells);
  // In other rows, such as those of a sort that has just ended, the cell would be another.
  useEffect(() => void (cells !== openedOn && closeCellMenu()), [cells, openedOn]);
  if (!source) return undefined;

  const filterItems = VALUE_ACTIONS.map(({ action, label, Icon }) => {
    const act = (): void =>
      void filterByCell(file, source, useRows.getState().originalRow(cell.row), action).catch(reportFailure);
    return menuItem(label, Icon, act, hasManyValues(source));
  });
  return (
    <>
      {createPortal(<div ref={anchor} style={{ position: 'fixed', left: x, top: y }} />, document.body)}
      <GridMenu label="Cell options" anchor={anchor} onClose={closeCellMenu}>
        {filterItems}
        <Separator className="menu-separator" />
        {menuItem('Copy', Copy, () => copySelection('text'))}
        {menuItem('Copy with headers', Table2, () => copySelection('headers'))}
        {menuItem('Copy as JSON', Braces, () => copySelection('json'))}
      </GridMenu>
    </>
  );
}
