// Looking for the paths in a Variant: in its first rows unasked, and in all of them on request.

import type { ColumnPath } from '../../src/table/path.ts';
import { confirmCost } from '../file/cost.ts';
import { countedExtent } from '../file/extent.ts';
import { messageOf } from '../file/message.ts';
import type { OpenFile } from '../file/store.ts';
import { type JobContext, reportFailure, runJob } from '../jobs/jobs.ts';
import { splitRows } from '../jobs/parts.ts';
import { idOf } from '../view/state.ts';
import type { TableExtent } from '../worker/protocol.ts';
import { changeSurvey, type Findings, surveysOf } from './store.ts';

const PARTS_PER_WORKER = 4;
/** The grid's first cells are read by the same worker, and go first. */
const START_DELAY_MILLIS = 150;

/** Does nothing if it has been done or tried. */
export async function surveyFirstRows(file: OpenFile, variant: ColumnPath): Promise<void> {
  if (surveysOf(file)[idOf(variant)]) return;
  changeSurvey(file, variant, {});
  await new Promise((resolve) => setTimeout(resolve, START_DELAY_MILLIS));
  try {
    changeSurvey(file, variant, await file.connection.ask('paths.surveyStart', variant));
  } catch (error) {
    changeSurvey(file, variant, { error: messageOf(error) });
  }
}

async function surveyParts(
  { connection }: OpenFile,
  variant: ColumnPath,
  extent: TableExtent,
  { signal, report }: JobContext,
): Promise<Findings> {
  let done = 0;
  function onEvent(rows: number): void {
    done += rows;
    report(done / extent.numRows);
  }
  const parts = splitRows(extent, connection.poolSize * PARTS_PER_WORKER).map(async (rows) => {
    const { census } = await connection.queue('paths.surveyPart', { variant, rows }, { signal, onEvent });
    return census;
  });
  return { rows: extent.numRows, census: await connection.queue('paths.merge', await Promise.all(parts), { signal }) };
}

/** What the first rows gave stays until this is done, and if it fails or is cancelled. */
export async function surveyAllRows(file: OpenFile, variant: ColumnPath): Promise<void> {
  const controller = new AbortController();
  const signal = AbortSignal.any([file.connection.signal, controller.signal]);
  const finish = (): void => changeSurvey(file, variant, { cancel: undefined });
  signal.addEventListener('abort', finish);
  changeSurvey(file, variant, { cancel: () => controller.abort() });
  try {
    const extent = await countedExtent(file);
    signal.throwIfAborted();
    await confirmCost(file, 'Finding all paths', [variant]);
    const findings = await runJob('Finding paths', signal, (job) => surveyParts(file, variant, extent, job));
    changeSurvey(file, variant, { ...findings, error: undefined });
  } catch (error) {
    reportFailure(error);
  }
  controller.abort();
}
