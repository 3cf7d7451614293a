import { transfer } from 'comlink';
import { releaseBatch } from '../../../src/arrow/release.ts';
import { located } from '../../../src/errors.ts';
import { breathe } from '../../../src/io/breathe.ts';
import type { MatchBlock } from '../../../src/query/matches/block.ts';
import { MatchSet } from '../../../src/query/matches/match-set.ts';
import { readMatches } from '../../../src/query/read.ts';
import { footerProfile } from '../../../src/stats/footer.ts';
import type { ColumnProfile } from '../../../src/stats/profile.ts';
import { buffersOf, createProfiler, type Profiler, type ProfilerState } from '../../../src/stats/profiler.ts';
import type { ColumnPath } from '../../../src/table/path.ts';
import { DEFAULT_CHUNK } from '../../../src/table/table.ts';
import type { RowRange } from '../protocol.ts';
import type { TaskContext } from '../tasks.ts';

interface Subjects {
  readonly paths: readonly ColumnPath[];
  /** Where only matching rows are counted, the profiles of all rows. */
  readonly against?: readonly (ColumnProfile | undefined)[];
}

interface Part extends Subjects {
  /** The same for all parts that are to be merged. */
  readonly pass: number;
  readonly rows: RowRange;
  readonly matches?: readonly MatchBlock[];
}

interface Held {
  readonly pass: number;
  /** Tells this profiler from those in other workers. */
  readonly id: number;
  readonly profiler: Profiler;
  snapshotAt: number;
}

const FIRST_SNAPSHOT_MILLIS = 100;
const LEAST_PAUSE_MILLIS = 400;
const MOST_PAUSE_MILLIS = 1500;
/** Within those bounds, snapshots take one part in this many of a worker's time. */
const SNAPSHOT_SHARE = 20;

/** A worker adds all its parts of a pass to one profiler, since a new one is slow until its tables have settled. */
let held: Held | undefined;

function letGo(): void {
  held?.profiler.release();
  held = undefined;
}

function dueSnapshot(work: Held): ColumnProfile[] | undefined {
  const start = performance.now();
  if (start < work.snapshotAt) return undefined;
  const profiles = work.profiler.snapshot({ isDone: false });
  const end = performance.now();
  work.snapshotAt = end + Math.min(MOST_PAUSE_MILLIS, Math.max(LEAST_PAUSE_MILLIS, SNAPSHOT_SHARE * (end - start)));
  return profiles;
}

/** Gives all that this worker has seen of the pass, in place of the last state with the same `id`. */
export async function scanPart(
  { pass, paths, against, rows, matches }: Part,
  { table, signal, emit }: TaskContext<[rows: number, soFar?: ColumnProfile[]]>,
): Promise<{ id: number; state: ProfilerState }> {
  if (held?.pass !== pass) letGo();
  held ??= {
    pass,
    id: Math.random(),
    profiler: await createProfiler(table.schema, paths, { against }),
    snapshotAt: performance.now() + FIRST_SNAPSHOT_MILLIS,
  };
  const work = held;
  const request = { ...DEFAULT_CHUNK, columns: work.profiler.columns, keepDictionaries: true, signal };
  const batches = matches
    ? readMatches(table, new MatchSet(matches), request)
    : table.read({ ...request, rows: [rows] });
  try {
    let taken: Promise<void> | undefined;
    for await (const batch of batches) {
      work.profiler.add(batch);
      releaseBatch(batch);
      // The page holds a scan back by not taking its event. One batch ahead hides the time that an answer takes.
      await taken;
      taken = emit(batch.numRows, dueSnapshot(work));
      await breathe(signal);
    }
    await taken;
    const state = work.profiler.state();
    return transfer({ id: work.id, state }, buffersOf(state));
  } catch (error) {
    letGo();
    throw located(error, table.name);
  }
}

export async function merge(
  { paths, against, states }: Subjects & { readonly states: readonly ProfilerState[] },
  { table }: TaskContext,
): Promise<ColumnProfile[]> {
  letGo();
  const profiler = await createProfiler(table.schema, paths, { against });
  try {
    for (const state of states) profiler.merge(state);
    return profiler.snapshot({ isDone: true });
  } finally {
    profiler.release();
  }
}

export function footer(path: ColumnPath, { table, signal }: TaskContext): Promise<ColumnProfile> {
  return footerProfile(table, path, signal);
}
