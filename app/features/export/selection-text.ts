import type { Range } from '../../../src/io/ranges.ts';
import type { ColumnPath } from '../../../src/table/path.ts';
import { confirmCost } from '../../tab/cost.ts';
import { countedExtent } from '../../tab/extent.ts';
import { runJob } from '../../tab/jobs.ts';
import type { ViewRows } from '../../tab/rows.ts';
import type { Tab } from '../../tab/tab.ts';
import type { CopiedText, CopyForm } from '../../worker/export-protocol.ts';

interface Selected extends Range {
  readonly rows: ViewRows;
  readonly paths: readonly ColumnPath[];
  readonly form: CopyForm;
}

/** About a screenful, which the viewport's worker reads without keeping the grid waiting. */
const FEW_ROWS = 200;
const ROWS_PER_TURN = 20_000;

export async function originalRows(rows: ViewRows, { start, end }: Range): Promise<Float64Array<ArrayBuffer>> {
  const numbers = new Float64Array(end - start);
  for (let at = 0; at < numbers.length; at++) {
    if (at > 0 && at % ROWS_PER_TURN === 0) await new Promise((resume) => setTimeout(resume));
    numbers[at] = rows.originalRow(start + at);
  }
  return numbers;
}

export async function selectionText(tab: Tab, selected: Selected, outer: AbortSignal): Promise<CopiedText> {
  const { paths: columns, form } = selected;
  const input = { rows: await originalRows(selected.rows, selected), columns, form };
  if (input.rows.length <= FEW_ROWS) return tab.table.ask('export.cellsText', input, { signal: outer });
  await countedExtent(tab);
  // Rows that a filter or a sort has picked may lie on every page.
  if (selected.rows.queryKey) await confirmCost(tab, 'Copying', columns, outer);
  return runJob(tab, 'Copying', outer, ({ signal, report }) =>
    tab.table.queue('export.cellsText', input, { signal, onEvent: report }),
  );
}
