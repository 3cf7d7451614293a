import { Bookmark, BookOpen, Braces, Copy, Radar, Rows3, Table2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Separator } from 'react-aria-components';
import { createPortal } from 'react-dom';
import { hasAnyStep } from '../../../src/table/path.ts';
import { showRowsBehind } from '../../tab/answer.ts';
import { useRows, useTab, useView } from '../../tab/context.ts';
import { reportFailure } from '../../tab/jobs.ts';
import { AnchoredMenu, menuItem } from '../../ui/AnchoredMenu.tsx';
import { findSimilar } from '../added/actions.ts';
import { copySelection } from '../export/copy.ts';
import { filterByCell } from '../filter/by-value.ts';
import { VALUE_ACTIONS } from '../filter/ValueActions.tsx';
import { startReading } from '../inspector/reader/state.ts';
import { canMark, toggleMarks } from '../marks/marks.ts';
import { type CellMenuPlace, closeMenus } from './menus.ts';

/** Its filters are for the cell that it was opened on, and its copies for the whole selection. */
export function CellMenu({ place: { cell, x, y } }: { place: CellMenuPlace }): ReactNode {
  const tab = useTab();
  const anchor = useRef<HTMLDivElement>(null);
  const source = useView((view) => view.columns.find(({ id }) => id === cell.column)?.source);
  const cells = useRows((rows) => rows.cells);
  const [openedOn] = useState(cells);
  // In other rows, such as those of a sort that has just ended, the cell would be another.
  useEffect(() => void (cells !== openedOn && closeMenus(tab)), [tab, cells, openedOn]);
  if (!source) return undefined;

  const row = (): number => tab.rows.getState().originalRow(cell.row);
  const report = (error: unknown): void => reportFailure(tab, error);
  const filterItems = VALUE_ACTIONS.map(({ action, label, Icon }) =>
    menuItem(label, Icon, () => void filterByCell(tab, source, row(), action).catch(report), hasAnyStep(source)),
  );
  const isVector = !tab.origin && cells.cellAt({ id: cell.column, source }, cell.row)?.kind === 'vector';
  const showSimilar = (): void => void findSimilar(tab, source, row()).catch(report);
  return (
    <>
      {createPortal(<div ref={anchor} style={{ position: 'fixed', left: x, top: y }} />, document.body)}
      <AnchoredMenu label="Cell options" anchor={anchor} onClose={() => closeMenus(tab)}>
        {tab.origin && menuItem('Show these rows', Rows3, () => showRowsBehind(tab, cell.row, source.column))}
        {isVector && menuItem('Find similar', Radar, showSimilar)}
        {filterItems}
        <Separator className="menu-separator" />
        {menuItem('Copy', Copy, () => copySelection(tab, 'text'))}
        {menuItem('Copy with headers', Table2, () => copySelection(tab, 'headers'))}
        {menuItem('Copy as JSON', Braces, () => copySelection(tab, 'json'))}
        <Separator className="menu-separator" />
        {menuItem('Read the row', BookOpen, () => startReading(tab))}
        {canMark(tab) && menuItem('Mark or unmark', Bookmark, () => toggleMarks(tab))}
      </AnchoredMenu>
    </>
  );
}
