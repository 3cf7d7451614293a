import type { RecordBatch } from 'apache-arrow';
import { schemaOf } from '../../arrow/batch.ts';
import { indexLeaves } from '../../formats/lance/leaves.ts';
import { evenBoundaries, scanLeaves } from '../../formats/lance/scan.ts';
import { idsOf, type LanceField, pickFields } from '../../formats/lance/schema.ts';
import type { DatasetFolder } from '../../io/dataset-folder.ts';
import { digestOf } from '../../io/fnv.ts';
import type { ReadRequest, Table } from '../../table/table.ts';
import type { VersionPage } from '../../table/versions.ts';
import { SnapshotReader } from '../snapshot/reader.ts';
import type { SnapshotFile } from '../snapshot/snapshot.ts';
import { snapshotTable } from '../snapshot/table.ts';
import type { Fragment } from './fragment.ts';
import type { History } from './history.ts';
import type { FragmentEntry, Manifest } from './manifest.ts';
import type { DatasetVersion } from './version.ts';

export function datasetTable(folder: DatasetFolder, history: History, version: DatasetVersion): Table {
  const { manifest, fragments } = version;
  const files = fragments.map(({ fragment, liveRows }) => fragmentFile(folder, manifest, fragment, liveRows));
  const snapshot = { name: folder.name, schema: schemaOf(manifest.fields, manifest.metadata), files };
  const reader = new SnapshotReader(snapshot);
  const newestVersions = async (count: number, signal?: AbortSignal): Promise<VersionPage> =>
    (await import('./list-versions.ts')).listVersions(folder, history, count, signal);
  return snapshotTable(reader, {
    format: 'lance',
    layout: async (signal) => (await import('./layout.ts')).datasetLayout(version, signal),
    version: version.number,
    versions: async (signal) => (await newestVersions(Infinity, signal)).versions,
    newestVersions,
    latestVersion: (signal) => history.latest(signal),
    parts() {
      const fields = digestOf(manifest.fields.map(identityOf));
      return reader.members.map(({ rows }, i) => ({
        key: `${fields} ${fragmentKey(fragments[i].fragment.entry)}`,
        rows,
      }));
    },
  });
}

const identityOf = ({ id, field, logicalType, children }: LanceField): unknown => [
  id,
  field.name,
  logicalType,
  children.map(identityOf),
];

/** Lance never writes to a path twice. A file that stays may lose a field to a newer one. */
const fragmentKey = ({ id, files, deletions }: FragmentEntry): string =>
  JSON.stringify([id, deletions?.path, files.map(({ path, columns }) => [path, ...columns])]);

/** A fragment counts as one file, though its columns may be spread over several. Those go by field id. */
function fragmentFile(folder: DatasetFolder, manifest: Manifest, fragment: Fragment, liveRows: number): SnapshotFile {
  const { id, files } = fragment.entry;
  const size = files.reduce((sum, file) => sum + (folder.sizeOf(file.path) ?? file.size), 0);
  async function* read(request: ReadRequest): AsyncGenerator<RecordBatch> {
    const fields = pickFields(manifest.fields, request.columns);
    // Whole top-level fields, since a child that is not wanted may have to stand in for one that is not stored.
    const ids = idsOf(request.columns.map(({ index }) => manifest.fields[index]));
    const leaves = await fragment.leaves(ids, request.signal);
    yield* scanLeaves(indexLeaves(leaves), fields, schemaOf(fields, manifest.metadata), request);
  }
  return {
    name: `${folder.name}, fragment ${id}`,
    size,
    extent: { numRows: liveRows, isCounted: true, boundaries: evenBoundaries(liveRows, size) },
    open: async () => ({ read }),
    deletedRows: (signal) => fragment.deletedRows(signal),
  };
}
