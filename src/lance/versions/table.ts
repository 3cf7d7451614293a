import type { RecordBatch } from 'apache-arrow';
import { DataError, located } from '../../errors.ts';
import { limitTo } from '../../io/limit.ts';
import { type Range, rangesWithin } from '../../io/ranges.ts';
import type { ReadRequest, Table, TableOptions, TableVersion } from '../../table/table.ts';
import { rangeAt } from '../bytes.ts';
import { indexLeaves } from '../leaves.ts';
import { evenBoundaries, scanLeaves, schemaOf } from '../scan.ts';
import { idsOf, pickFields } from '../schema.ts';
import { storedRanges } from './deletions.ts';
import type { DatasetFolder } from './folder.ts';
import { Fragment } from './fragment.ts';
import type { History } from './history.ts';
import { checkReadable, type Manifest, readManifest } from './manifest.ts';

/** One version of a dataset. */
export interface Snapshot {
  readonly manifest: Manifest;
  /** With the rows that each has in the table, where deleted ones are not counted. */
  readonly fragments: readonly { readonly fragment: Fragment; readonly rows: Range }[];
  readonly summary: TableVersion;
}

export const PARALLEL_FILES = 8;

export async function datasetTable(folder: DatasetFolder, history: History, options: TableOptions): Promise<Table> {
  const { signal } = options;
  const snapshot = await readSnapshot(folder, history, options.version ?? (await history.latest(signal)), signal);
  const { manifest, fragments, summary } = snapshot;
  checkReadable(manifest);
  const sizes = manifest.fragments.map(({ files }) =>
    files.reduce((sum, { path, size }) => sum + (folder.sizeOf(path) ?? size), 0),
  );
  return {
    name: folder.name,
    schema: schemaOf(manifest.fields, manifest.metadata),
    numRows: summary.liveRows,
    size: sizes.reduce((sum, size) => sum + size, 0),
    read: (request) => scanSnapshot(folder.name, snapshot, request),
    boundaries: () =>
      fragments.flatMap(({ rows }, i) =>
        evenBoundaries(rows.end - rows.start, sizes[i]).map((row) => rows.start + row),
      ),
    layout: async (signal) => (await import('../layout/layout.ts')).datasetLayout(snapshot, signal),
    version: summary.number,
    async versions(signal) {
      const limit = limitTo(PARALLEL_FILES);
      const summaryOf = (number: number): Promise<TableVersion> =>
        limit(async () => (await readSnapshot(folder, history, number, signal)).summary, signal);
      return Promise.all((await history.numbers(signal)).map(summaryOf));
    },
  };
}

async function readSnapshot(
  folder: DatasetFolder,
  history: History,
  number: number,
  signal: AbortSignal | undefined,
): Promise<Snapshot> {
  const path = await history.pathOf(number, signal);
  if (!path) throw new DataError('query', `the dataset has no version ${number}. Choose another.`);
  const manifest = await readManifest(await folder.require(path, signal), signal);
  const fragments = [];
  let [liveRows, deletedRows] = [0, 0];
  for (const entry of manifest.fragments) {
    const fragment = new Fragment(folder, entry);
    const deleted = await fragment.countDeleted(signal);
    fragments.push({ fragment, rows: rangeAt(liveRows, entry.storedRows - deleted) });
    liveRows += entry.storedRows - deleted;
    deletedRows += deleted;
  }
  return { manifest, fragments, summary: { number, time: manifest.time, liveRows, deletedRows } };
}

async function* scanSnapshot(name: string, snapshot: Snapshot, request: ReadRequest): AsyncGenerator<RecordBatch> {
  const { manifest, fragments } = snapshot;
  const { columns, signal } = request;
  const fields = pickFields(manifest.fields, columns);
  const schema = schemaOf(fields, manifest.metadata);
  // Whole top-level fields, since a child that is not wanted may have to stand in for one that is not stored.
  const ids = idsOf(columns.map(({ index }) => manifest.fields[index]));
  for (const { fragment, rows } of fragments) {
    const live = rangesWithin(request.rows, rows);
    if (live.length === 0) continue;
    try {
      const [leaves, deleted] = await Promise.all([fragment.leaves(ids, signal), fragment.deletedRows(signal)]);
      yield* scanLeaves(indexLeaves(leaves), fields, schema, { ...request, rows: storedRanges(live, deleted) });
    } catch (error) {
      throw located(error, `${name}, fragment ${fragment.entry.id}`);
    }
  }
}
