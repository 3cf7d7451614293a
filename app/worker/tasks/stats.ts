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

/** A run of rows, or the matches among them. */
export interface Part {
  readonly rows: RowRange;
  readonly matches?: readonly MatchBlock[];
}

export interface ScanEvent {
  /** Since the last event. */
  readonly rows: number;
  /** Of all that this worker has seen. */
  readonly soFar?: ColumnProfile[];
  /** The answer is then the next part, if one is left. */
  readonly wantsPart?: boolean;
}

/** Events cost both threads time, but a scan goes on for two of them after the user needs the processor. */
const EVENT_MILLIS = 25;
const FIRST_SNAPSHOT_MILLIS = 100;
const LEAST_PAUSE_MILLIS = 400;
const MOST_PAUSE_MILLIS = 1500;
/** Within those bounds, snapshots take one part in this many of a worker's time. */
const SNAPSHOT_SHARE = 20;

/** Returns a function that gives a snapshot if one is due. */
function snapshotsOf(profiler: Profiler): () => ColumnProfile[] | undefined {
  let dueAt = performance.now() + FIRST_SNAPSHOT_MILLIS;
  return () => {
    const start = performance.now();
    if (start < dueAt) return undefined;
    const profiles = profiler.snapshot({ isDone: false });
    const end = performance.now();
    dueAt = end + Math.min(MOST_PAUSE_MILLIS, Math.max(LEAST_PAUSE_MILLIS, SNAPSHOT_SHARE * (end - start)));
    return profiles;
  };
}

/**
 * Profiles `first`, and then each part that the page hands out. They all go into one profiler, since a new one is slow
 * until its tables have settled, and a state takes megabytes.
 */
export async function scanParts(
  { paths, against, first }: Subjects & { readonly first: Part },
  { table, signal, emit }: TaskContext<[ScanEvent], Part | undefined>,
): Promise<ProfilerState> {
  const profiler = await createProfiler(table.schema, paths, { against });
  const dueSnapshot = snapshotsOf(profiler);
  const request = { ...DEFAULT_CHUNK, columns: profiler.columns, keepDictionaries: true, signal };

  async function scan({ rows, matches }: Part): Promise<Part | undefined> {
    const batches = matches
      ? readMatches(table, new MatchSet(matches), request)
      : table.read({ ...request, rows: [rows] });
    let taken: Promise<unknown> | undefined;
    let [untold, toldAt] = [0, 0];
    for await (const batch of batches) {
      profiler.add(batch);
      releaseBatch(batch);
      untold += batch.numRows;
      if (performance.now() - toldAt >= EVENT_MILLIS) {
        // The page holds a scan back by not taking its event. One event ahead hides the time that an answer takes.
        await taken;
        taken = emit({ rows: untold, soFar: dueSnapshot() });
        [untold, toldAt] = [0, performance.now()];
      }
      await breathe(signal);
    }
    await taken;
    return emit({ rows: untold, wantsPart: true });
  }

  try {
    for (let part: Part | undefined = first; part; ) part = await scan(part);
    const state = profiler.state();
    return transfer(state, buffersOf(state));
  } catch (error) {
    throw located(error, table.name);
  } finally {
    profiler.release();
  }
}

export async function merge(
  { paths, against, states }: Subjects & { readonly states: readonly ProfilerState[] },
  { table }: TaskContext,
): Promise<ColumnProfile[]> {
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
