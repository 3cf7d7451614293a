import type { RecordBatch, Schema } from 'apache-arrow';
import { isVariant } from '../../arrow/variant-field.ts';
import { located } from '../../errors.ts';
import { freeBuffer } from '../../io/detach.ts';
import type { ColumnPath } from '../../table/path.ts';
import { type Projection, projectionOf } from '../../table/projection.ts';
import { type Column, type ColumnState, plainColumn } from './columns/column.ts';
import type { ColumnProfile } from './profile.ts';
import { type Subject, subjectOf } from './subject.ts';
import { summarize } from './summary/summary.ts';
import { loadStatsWasm, Workspace } from './workspace.ts';

/** What a profiler has seen, for each path. Plain data that shares nothing with it. */
export type ProfilerState = readonly ColumnState[];

export interface ProfilerOptions {
  /** For each path, the finished profile of rows that include all that will be added. Snapshots then have its bins. */
  readonly against?: readonly (ColumnProfile | undefined)[];
}

interface SnapshotOptions {
  /** Until then, every figure is `partial`. */
  readonly isDone: boolean;
  readonly maxBins?: number;
}

/** Sums up some paths over the batches that it is given, in any order, in bounded memory. */
export interface Profiler {
  /** What the batches must hold, of the stored schema. Reading with `keepDictionaries` is much the quicker. */
  readonly columns: readonly Projection[];
  add(batch: RecordBatch): void;
  /** Adds what another profiler of the same paths has seen in other rows. */
  merge(state: ProfilerState): void;
  state(): ProfilerState;
  snapshot(options: SnapshotOptions): ColumnProfile[];
  /** Frees its memory. It cannot be used afterwards. */
  release(): void;
}

const DEFAULT_BINS = 40;

export async function createProfiler(
  schema: Schema,
  paths: readonly ColumnPath[],
  { against = [] }: ProfilerOptions = {},
): Promise<Profiler> {
  const subjects = await Promise.all(paths.map((path) => subjectOf(schema, path)));
  const variants = subjects.some(({ field }) => isVariant(field)) ? await import('./columns/variant.ts') : undefined;
  const workspace = new Workspace(await loadStatsWasm());
  const projection = projectionOf(subjects.flatMap(({ needs }) => needs));
  const columns = subjects.map(({ field }) =>
    variants && isVariant(field) ? variants.variantColumn(workspace) : plainColumn(workspace, field),
  );

  function forEach<T>(work: (column: Column, subject: Subject, index: number) => T): T[] {
    return subjects.map((subject, i) => {
      try {
        return work(columns[i], subject, i);
      } catch (error) {
        throw located(error, `column \`${subject.name}\``);
      }
    });
  }

  return {
    columns: projection,
    add: (batch) => void forEach((column, subject) => column.add(subject.extract(batch, projection).data)),
    merge: (states) => void forEach((column, _, i) => column.merge(states[i])),
    state: () => forEach((column) => column.state()),
    snapshot: ({ isDone, maxBins = DEFAULT_BINS }) =>
      forEach(({ state, domains }, { type, unit }, i) => {
        const seen = state();
        const profile = { type, unit, ...summarize(seen, { domains, maxBins, whole: against[i] }) };
        for (const buffer of buffersOf([seen])) freeBuffer(buffer);
        if (!isDone) markPartial(profile);
        return profile;
      }),
    release: () => workspace.release(),
  };
}

function markPartial(part: object): void {
  if ('basis' in part) part.basis = 'partial';
  else for (const child of Object.values(part)) if (typeof child === 'object') markPartial(child);
}

/** The buffers of a state, for the transfer list of `postMessage`. */
export function buffersOf(state: ProfilerState): ArrayBuffer[] {
  const within = (part: unknown): ArrayBuffer[] => {
    if (ArrayBuffer.isView(part)) return [part.buffer as ArrayBuffer];
    return part && typeof part === 'object' ? Object.values(part).flatMap(within) : [];
  };
  return within(state);
}
