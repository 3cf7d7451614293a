import type { ReactNode } from 'react';
import { isVariant } from '../../../src/arrow/variant-field.ts';
import { matchSetOf } from '../../../src/compute/filter/matches/match-set.ts';
import { filterPathText } from '../../../src/compute/language/value-filter.ts';
import { type ColumnPath, hasAnyStep } from '../../../src/table/path.ts';
import { countText } from '../../../src/values/number-text.ts';
import { isNumeric } from '../../../src/values/type-label.ts';
import { useRows, useTab } from '../../tab/context.ts';
import { runJob } from '../../tab/jobs.ts';
import { kindsAt } from '../../tab/paths/kinds.ts';
import { findTotals } from '../../tab/query/groups.ts';
import type { ViewRows } from '../../tab/rows.ts';
import { isRemote } from '../../tab/source.ts';
import type { Tab } from '../../tab/tab.ts';
import { fieldOf } from '../../tab/view/state.ts';
import { useGeometry } from '../../tab/viewport/geometry.ts';
import type { Area } from '../../tab/viewport/selected-area.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { originalRows } from '../export/selection-text.ts';
import { roundedText } from '../stats/figure-text.ts';

/** A selection changes with each move of a drag. */
const PAUSE_MILLIS = 150;
const MAX_COLUMNS = 50;
/** Of a part of the rows. Whole columns have no limit, unless they would have to be fetched. */
const MAX_ROWS = 1_000_000;

function holdsNumbers(tab: Tab, path: ColumnPath): boolean {
  const field = fieldOf(tab.fields, path);
  return !hasAnyStep(path) && (isVariant(field) ? kindsAt(tab, path) === 'number' : isNumeric(field));
}

async function totalsOf(
  tab: Tab,
  rows: ViewRows,
  { top, bottom }: Pick<Area, 'top' | 'bottom'>,
  paths: ColumnPath[],
  signal: AbortSignal,
): Promise<(string | undefined)[]> {
  const isAll =
    top === 0 &&
    bottom >= rows.count - 1 &&
    rows.isComplete &&
    (!!rows.matches || rows.count === tab.extent.getState().numRows);
  if (
    paths.length === 0 ||
    paths.length > MAX_COLUMNS ||
    (bottom - top >= MAX_ROWS && (!isAll || isRemote(tab.source)))
  )
    return [];
  await new Promise((resume) => setTimeout(resume, PAUSE_MILLIS));
  signal.throwIfAborted();
  const matches = isAll
    ? rows.matches
    : matchSetOf(await originalRows(rows, { start: top, end: Math.min(rows.count, bottom + 1) }));
  const texts = paths.map((path) => filterPathText(tab.fields, path));
  const count = texts.map((text) => `count(${text})`).join(' + ');
  const sum = texts.map((text) => `coalesce(sum(${text}), 0)`).join(' + ');
  return runJob(tab, 'Adding up', signal, (job) =>
    findTotals(tab, [count, sum, `(${sum}) / (${count})`], matches, job),
  );
}

/** Of the selected cells that are numbers. The sum is exact, and where it cannot be had nothing shows. */
export function SelectionTotals({ area: { top, bottom, left, right } }: { area: Area }): ReactNode {
  const tab = useTab();
  const rows = useRows();
  const { columns } = useGeometry().layout;
  const paths = JSON.stringify(
    columns
      .slice(left, right + 1)
      .map(({ column }) => column.source)
      .filter((path) => holdsNumbers(tab, path)),
  );
  const { value: [count, sum, mean] = [] } = useAnswer(
    (signal) => totalsOf(tab, rows, { top, bottom }, JSON.parse(paths), signal),
    [tab, rows, top, bottom, paths],
  );
  if (!mean || count === '0') return undefined;
  return (
    <output className="truncated selection-totals" aria-label="Totals of the selection">
      Count <b>{countText(Number(count))}</b> Sum <b>{sum}</b> Mean <b>{roundedText({ text: mean })}</b>
    </output>
  );
}
