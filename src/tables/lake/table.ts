import { type Field, Utf8 } from 'apache-arrow';
import { makeSchema } from '../../arrow/batch.ts';
import { hasVariant } from '../../arrow/variant-field.ts';
import { fieldsKey } from '../../conform/type-key.ts';
import { digestOf } from '../../io/fnv.ts';
import { mapLimited } from '../../io/map-limited.ts';
import { partsWith } from '../../io/ranges.ts';
import { utf8 } from '../../io/utf8.ts';
import { storedRanges } from '../../table/deletions.ts';
import type { FileFacts } from '../../table/files.ts';
import type { Table, TableOptions } from '../../table/table.ts';
import { fileColumnName } from '../folder/partitions.ts';
import { SnapshotReader } from '../snapshot/reader.ts';
import { snapshotCounter, snapshotTable } from '../snapshot/table.ts';
import { identityOf, leafColumn } from './columns.ts';
import { LiveFile, type Shared } from './live-file.ts';
import type { LakeState, SavedState } from './state.ts';

/** Only footers tell how Variants are shredded. Those of more files than this would delay the first rows. */
const MAX_FOOTERS_COMPARED = 32;

export async function lakeTable(state: LakeState, options: TableOptions): Promise<Table> {
  const { name, log, version, versions, latestVersion } = state;
  const { columns, files: entries } = options.fileColumn ? withFileColumn(state) : state;
  const shared: Shared = { columns, inUse: new Map(), keepsShredding: false };
  const files = entries.map((entry) => new LiveFile(entry, shared));
  for (const [i, rows] of (options.rowIndex as SavedState | undefined)?.counts ?? []) files[i].rows = rows;
  const plain = columns.map(({ field }) => field);
  const hasVariants = plain.some(hasVariant);
  const shredded = hasVariants ? await commonShredding(files, options.signal) : undefined;
  shared.keepsShredding = !!shredded;
  const reader = new SnapshotReader({ name, schema: makeSchema(shredded ?? plain), files });

  async function storedAt(row: number, signal?: AbortSignal): Promise<{ table: Table; row: number }> {
    const [[{ file }, live]] = partsWith(reader.members, [{ start: row, end: row + 1 }]);
    const { matched, deletedRows } = (file as LiveFile).data;
    return { table: await matched(signal), row: storedRanges(live, await deletedRows(signal))[0].start };
  }

  return snapshotTable(reader, {
    format: 'parquet',
    counter: snapshotCounter(reader, (): SavedState => ({ metadataFile: log.metadataFile, counts: countsOf(files) })),
    layout: async (signal) => (await import('./layout.ts')).readLayout(state, reader, files, signal),
    folder: () => ({
      files: reader.members.map(({ rows }, i) => factsOf(files[i], rows)),
      notices: [],
      fileColumn: options.fileColumn ? columns.length - 1 : undefined,
      log,
    }),
    version,
    versions,
    latestVersion,
    parts() {
      const schema = digestOf(columns.map(identityOf));
      return reader.members.map(({ rows }, i) => {
        const { location, size, deletes, partitionText } = entries[i];
        return { key: JSON.stringify([schema, location.path, size, partitionText(), deletes?.key()]), rows };
      });
    },
    storedAt: hasVariants && !shredded ? storedAt : undefined,
  });
}

function withFileColumn({ columns, files }: LakeState): Pick<LakeState, 'columns' | 'files'> {
  const added = leafColumn(fileColumnName(columns.map(({ field }) => field)), new Utf8());
  return {
    columns: [...columns, added],
    files: files.map((file) => ({
      ...file,
      partitionValue: (column) =>
        column === added ? { field: added.field, value: utf8(file.location.name) } : file.partitionValue(column),
    })),
  };
}

/** The table's fields as its files have them, if those are few and all shred their Variants alike. */
async function commonShredding(files: readonly LiveFile[], signal?: AbortSignal): Promise<Field[] | undefined> {
  if (files.length > MAX_FOOTERS_COMPARED) return undefined;
  const all = await mapLimited(files, signal, async (file) => (await file.data.matched(signal)).schema.fields);
  return new Set(all.map(fieldsKey)).size === 1 ? all[0] : undefined;
}

function countsOf(files: readonly LiveFile[]): SavedState['counts'] {
  const wasCounted = ({ entry }: LiveFile): boolean => entry.storedRows === undefined || !!entry.deletes;
  return new Map(files.flatMap((file, i) => (file.rows && wasCounted(file) ? [[i, file.rows] as const] : [])));
}

const factsOf = ({ name, size, entry, rows: counts }: LiveFile, rows: FileFacts['rows']): FileFacts => ({
  name,
  rows,
  bytes: size,
  differences: [],
  partition: entry.partitionText(),
  deletedRows: counts && counts[0] - counts[1],
});
