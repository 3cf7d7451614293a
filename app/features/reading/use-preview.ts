import type { Field } from 'apache-arrow';
import { isBadLinesField } from '../../../src/arrow/bad-lines.ts';
import type { ReadingOptions, ReadingReport } from '../../../src/table/reading.ts';
import { withReopened } from '../../tab/survey.ts';
import type { Tab } from '../../tab/tab.ts';
import { type Answer, useAnswer } from '../../ui/use-answer.ts';
import type { Cell } from '../../worker/cell.ts';
import { rowIndexFor } from './reread.ts';

const ROWS = 7;
export const MAX_PREVIEW_COLUMNS = 50;

export interface Preview {
  readonly report: ReadingReport;
  /** Whether the report, and so each type, is of all the rows. */
  readonly isCounted: boolean;
  readonly columnCount: number;
  /** Those that are shown, with their positions. */
  readonly columns: readonly (readonly [position: number, field: Field])[];
  readonly rows: readonly Cell[][];
}

/** The first rows as `reading` has them, in the columns whose names have `query` in them. */
export function usePreview(tab: Tab, reading: ReadingOptions, query: string): Answer<Preview> {
  return useAnswer(
    async (signal) => {
      const unset = Object.fromEntries(Object.keys(tab.reading).map((key) => [key, undefined]));
      const opening = { ...unset, ...reading, rowIndex: await rowIndexFor(tab, reading) };
      return withReopened(tab, opening, signal, async (table) => {
        const { fields } = await table.open();
        const found = [...fields.entries()].filter(
          ([, field]) => !isBadLinesField(field) && field.name.toLowerCase().includes(query.trim().toLowerCase()),
        );
        const columns = found.slice(0, MAX_PREVIEW_COLUMNS);
        const [{ report }, { isCounted }, rows] = await Promise.all([
          table.ask('reading.report', reading),
          table.ask('count.describe', undefined),
          table.ask('reading.preview', { rows: ROWS, columns: columns.map(([position]) => position) }),
        ]);
        return { report, isCounted, columnCount: fields.length, columns, rows };
      });
    },
    [tab, reading, query],
  );
}
