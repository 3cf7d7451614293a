// Looking for the paths in a Variant: in its first rows unasked, and in all of them on request.

import { messageOf } from '../../../src/errors.ts';
import { countPathsOnPool } from '../../../src/parallel/count-paths.ts';
import { type ColumnPath, idOf } from '../../../src/table/path.ts';
import { confirmCost } from '../cost.ts';
import { countedExtent } from '../extent.ts';
import { reportFailure, runJob } from '../jobs.ts';
import type { Tab } from '../tab.ts';
import { changeSummary, pathSummariesOf } from './summaries.ts';

/** The grid's first cells are read by the same worker, and go first. */
const START_DELAY_MILLIS = 150;

/** Does nothing if it has been done or tried. */
export async function summarizeFirstRows(tab: Tab, variant: ColumnPath): Promise<void> {
  if (pathSummariesOf(tab)[idOf(variant)]) return;
  changeSummary(tab, variant, {});
  await new Promise((resolve) => setTimeout(resolve, START_DELAY_MILLIS));
  try {
    changeSummary(tab, variant, await tab.table.ask('paths.first', variant));
  } catch (error) {
    changeSummary(tab, variant, { error: messageOf(error) });
  }
}

/** What the first rows gave stays until this is done, and if it fails or is cancelled. */
export async function summarizeAllRows(tab: Tab, variant: ColumnPath): Promise<void> {
  const controller = new AbortController();
  const signal = AbortSignal.any([tab.signal, controller.signal]);
  const finish = (): void => changeSummary(tab, variant, { cancel: undefined });
  signal.addEventListener('abort', finish);
  changeSummary(tab, variant, { cancel: () => controller.abort() });
  try {
    const extent = await countedExtent(tab);
    signal.throwIfAborted();
    await confirmCost(tab, 'Finding all fields', [variant], signal);
    const statistics = await runJob(tab, 'Finding fields', signal, (job) =>
      countPathsOnPool(tab.table, extent, variant, job),
    );
    changeSummary(tab, variant, { rows: extent.numRows, statistics, error: undefined });
  } catch (error) {
    reportFailure(tab, error);
  }
  controller.abort();
}
