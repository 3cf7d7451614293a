import { transfer } from 'comlink';
import type { MatchSet } from '../../../src/query/matches/match-set.ts';
import type { ColumnProfile } from '../../../src/stats/profile.ts';
import { buffersOf, type ProfilerState } from '../../../src/stats/profiler.ts';
import type { ColumnPath } from '../../../src/table/path.ts';
import type { JobContext } from '../../jobs/jobs.ts';
import { splitRows } from '../../jobs/parts.ts';
import { blocksWithin } from '../../query/blocks-within.ts';
import type { Connection } from '../../worker/connection.ts';
import type { TableExtent } from '../../worker/protocol.ts';
import { gridAtRest } from '../grid-at-rest.ts';

export interface PassRequest {
  readonly paths: readonly ColumnPath[];
  readonly extent: TableExtent;
  readonly matches?: MatchSet;
  /** With `matches`, each path's profile of all rows. */
  readonly against?: readonly (ColumnProfile | undefined)[];
  /** Takes the profiles of the worker that has seen the most rows so far. */
  onEarly(profiles: readonly ColumnProfile[]): void;
}

/** Short parts keep the workers evenly busy, and let a filter or a sort have the pool soon. */
const PARTS_PER_WORKER = 8;
const PART_ROWS = 2_000_000;

let lastPass = 0;

async function scan(
  connection: Connection,
  { paths, extent, matches, against, onEarly }: PassRequest,
  { signal, report }: JobContext,
): Promise<ProfilerState[]> {
  const pass = ++lastPass;
  const parts = splitRows(extent, Math.max(PARTS_PER_WORKER * connection.poolSize, extent.numRows / PART_ROWS));
  const states = new Map<number, ProfilerState>();
  let [rowsDone, rowsShown] = [0, 0];

  async function onEvent(rows: number, soFar?: ColumnProfile[]): Promise<void> {
    if (signal.aborted) return;
    rowsDone += rows;
    report(rowsDone / (matches?.count ?? extent.numRows));
    if (soFar && soFar[0].rows.value >= rowsShown) {
      rowsShown = soFar[0].rows.value;
      onEarly(soFar);
    }
    await gridAtRest();
  }

  async function takeParts(): Promise<void> {
    for (let rows = parts.shift(); rows; rows = parts.shift()) {
      if (matches && matches.rank(rows.start) === matches.rank(rows.end)) continue;
      const part = { pass, paths, against, rows, matches: matches && blocksWithin(matches, rows) };
      const { id, state } = await connection.queue('stats.scanPart', part, { signal, onEvent, isBackground: true });
      states.set(id, state);
    }
  }

  await Promise.all(Array.from({ length: connection.poolSize }, takeParts));
  return [...states.values()];
}

/** Profiles some paths on the pool. The rows are shared out for the scan, and the paths for the merge. */
export async function runPass(connection: Connection, request: PassRequest, job: JobContext): Promise<ColumnProfile[]> {
  const { paths, against } = request;
  const scanned = await scan(connection, request, job);
  const step = Math.ceil(paths.length / Math.max(1, scanned.length));
  const merges = Array.from({ length: Math.ceil(paths.length / step) }, (_, group) => {
    const share = <T>(all: readonly T[]): T[] => all.slice(group * step, (group + 1) * step);
    const input = { paths: share(paths), against: against && share(against), states: scanned.map(share) };
    const options = { signal: job.signal, isBackground: true };
    return connection.queue('stats.merge', transfer(input, input.states.flatMap(buffersOf)), options);
  });
  return (await Promise.all(merges)).flat();
}
