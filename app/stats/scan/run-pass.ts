import { transfer } from 'comlink';
import type { MatchSet } from '../../../src/query/matches/match-set.ts';
import type { ColumnProfile } from '../../../src/stats/profile.ts';
import { buffersOf, type ProfilerState } from '../../../src/stats/profiler.ts';
import type { ColumnPath } from '../../../src/table/path.ts';
import { isRemote } from '../../file/source.ts';
import type { OpenFile } from '../../file/store.ts';
import { type JobContext, useJobs } from '../../jobs/jobs.ts';
import { blocksWithin } from '../../query/blocks-within.ts';
import type { RowRange, TableExtent } from '../../worker/protocol.ts';
import type { Part, ScanEvent } from '../../worker/tasks/stats.ts';
import { gridAtRest } from '../grid-at-rest.ts';
import { partsOf } from './parts.ts';

export interface PassRequest {
  readonly paths: readonly ColumnPath[];
  readonly extent: TableExtent;
  readonly matches?: MatchSet;
  /** With `matches`, each path's profile of all rows. */
  readonly against?: readonly (ColumnProfile | undefined)[];
  /** Takes the profiles of the worker that has seen the most rows so far. */
  onEarly(profiles: readonly ColumnProfile[]): void;
}

const POLL_MILLIS = 50;

/** Resolves when neither the grid nor another job, such as a filter, needs the processor. */
async function giveWay(signal: AbortSignal): Promise<void> {
  while (!signal.aborted && useJobs.getState().jobs.length > 1)
    await new Promise((wake) => setTimeout(wake, POLL_MILLIS));
  if (!signal.aborted) await gridAtRest();
}

async function scan(
  { connection, source }: OpenFile,
  { paths, extent, matches, against, onEarly }: PassRequest,
  { signal, report }: JobContext,
): Promise<ProfilerState[]> {
  const parts = partsOf(extent, connection.poolSize, isRemote(source)).filter(
    ({ start, end }) => !matches || matches.rank(start) < matches.rank(end),
  );
  const partOf = (rows: RowRange): Part => ({ rows, matches: matches && blocksWithin(matches, rows) });
  let [rowsDone, rowsShown] = [0, 0];

  async function onEvent({ rows, soFar, wantsPart }: ScanEvent): Promise<Part | undefined> {
    if (signal.aborted) return undefined;
    rowsDone += rows;
    report(rowsDone / (matches?.count ?? extent.numRows));
    if (soFar && soFar[0].rows.value >= rowsShown) {
      rowsShown = soFar[0].rows.value;
      onEarly(soFar);
    }
    await giveWay(signal);
    const next = wantsPart ? parts.shift() : undefined;
    return next && partOf(next);
  }

  const options = { signal, onEvent, isBackground: true };
  const firsts = parts.splice(0, connection.poolSize).map(partOf);
  return Promise.all(firsts.map((first) => connection.queue('stats.scanParts', { paths, against, first }, options)));
}

/** Profiles some paths on the pool. The rows are shared out for the scan, and the paths for the merge. */
export async function runPass(file: OpenFile, request: PassRequest, job: JobContext): Promise<ColumnProfile[]> {
  const { paths, against } = request;
  const scanned = await scan(file, request, job);
  const step = Math.ceil(paths.length / Math.max(1, scanned.length));
  const merges = Array.from({ length: Math.ceil(paths.length / step) }, (_, group) => {
    const share = <T>(all: readonly T[]): T[] => all.slice(group * step, (group + 1) * step);
    const input = { paths: share(paths), against: against && share(against), states: scanned.map(share) };
    const options = { signal: job.signal, isBackground: true };
    return file.connection.queue('stats.merge', transfer(input, input.states.flatMap(buffersOf)), options);
  });
  return (await Promise.all(merges)).flat();
}
