import { memoized } from '../../../src/io/memoized.ts';
import { countText } from '../../../src/values/number-text.ts';
import { useView } from '../../tab/context.ts';
import { showNotice } from '../../tab/notices.ts';
import type { Tab } from '../../tab/tab.ts';
import { currentCell, select } from '../../tab/viewport/navigation.ts';

/** A link holds them all. */
const MAX_MARKS = 10_000;

const NONE: readonly number[] = [];
const setOf = memoized((marks: readonly number[]): ReadonlySet<number> => new Set(marks));

/** The marked rows, by their numbers in the file. */
export const useMarks = (): ReadonlySet<number> => useView(({ marks }) => setOf(marks ?? NONE));

/** Only a file's own rows can be marked: those of an answer are others each time. */
export const canMark = (tab: Tab): boolean => !tab.origin;

export function clearMarks(tab: Tab): void {
  tab.view.setState({ marks: undefined, marked: undefined });
}

/** Marks the selected rows or, if they are all marked, unmarks them. */
export function toggleMarks(tab: Tab): void {
  if (!tab.view.getState().selection) select(tab, currentCell(tab));
  const { selection, marks } = tab.view.getState();
  if (!selection || !canMark(tab)) return;
  const [top, bottom] = [selection.anchor.row, selection.focus.row].sort((a, b) => a - b);
  const { originalRow } = tab.rows.getState();
  const length = Math.min(bottom - top + 1, MAX_MARKS + 1);
  const rows = Array.from({ length }, (_, index) => originalRow(top + index));
  const next = new Set(marks);
  const areMarked = rows.every((row) => next.has(row));
  for (const row of rows) next[areMarked ? 'delete' : 'add'](row);
  if (next.size > MAX_MARKS)
    showNotice(tab, {
      tone: 'info',
      message: `Up to ${countText(MAX_MARKS)} rows can be marked. For more, use a filter.`,
    });
  else if (next.size === 0) clearMarks(tab);
  else tab.view.setState({ marks: [...next].sort((a, b) => a - b) });
}

/** For a table that has been opened again in a way that can move its rows. */
export function warnOfMovedMarks(tab: Tab): void {
  if (!tab.view.getState().marks) return;
  showNotice(tab, {
    tone: 'warning',
    message: 'Marks go by row number, so they may now be on other rows.',
    actions: [{ label: 'Clear the marks', run: () => clearMarks(tab) }],
  });
}
