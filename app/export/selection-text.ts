import type { ColumnPath } from '../../src/table/path.ts';
import { confirmCost } from '../file/cost.ts';
import { countedExtent } from '../file/extent.ts';
import type { OpenFile } from '../file/store.ts';
import { runJob } from '../jobs/jobs.ts';
import type { ViewRows } from '../view/rows.ts';
import type { RowRange } from '../worker/protocol.ts';
import type { CopyForm } from './copy.ts';

interface Selected extends RowRange {
  readonly rows: ViewRows;
  readonly paths: readonly ColumnPath[];
  readonly form: CopyForm;
}

/** About a screenful, which the viewport's worker reads without keeping the grid waiting. */
const FEW_ROWS = 200;
const ROWS_PER_TURN = 20_000;

async function originalRows({ rows, start, end }: Selected): Promise<Float64Array<ArrayBuffer>> {
  const numbers = new Float64Array(end - start);
  for (let at = 0; at < numbers.length; at++) {
    if (at > 0 && at % ROWS_PER_TURN === 0) await new Promise((resume) => setTimeout(resume));
    numbers[at] = rows.originalRow(start + at);
  }
  return numbers;
}

export async function selectionText(file: OpenFile, selected: Selected, outer: AbortSignal): Promise<string> {
  const { paths: columns, form } = selected;
  const input = { rows: await originalRows(selected), columns, form };
  if (input.rows.length <= FEW_ROWS) return file.connection.ask('export.cellsText', input, { signal: outer });
  await countedExtent(file);
  // Rows that a filter or a sort has picked may lie on every page.
  if (selected.rows.queryKey) await confirmCost(file, 'Copying', columns, outer);
  return runJob('Copying', outer, ({ signal, report }) =>
    file.connection.queue('export.cellsText', input, { signal, onEvent: report }),
  );
}
