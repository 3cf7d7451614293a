import type { DatasetFolder } from '../../io/dataset-folder.ts';
import { soundBounds } from '../../table/scalar-order.ts';
import type { Column } from '../lake/columns.ts';
import type { LakeFile } from '../lake/state.ts';
import type { Bounds } from '../snapshot/snapshot.ts';
import { indexDeletes } from './deletes.ts';
import { Content, type Entry, readEntries } from './manifests.ts';
import type { Metadata, Snapshot } from './metadata.ts';
import { parseSchema, pathTo } from './schema.ts';
import { partitionBounds, partitionText } from './transforms.ts';
import { decodeBound, partitionScalar } from './values.ts';

/** The live data files of a snapshot, the oldest first. */
export async function readFiles(
  folder: DatasetFolder,
  metadata: Metadata,
  snapshot: Snapshot,
  columns: readonly Column[],
  signal?: AbortSignal,
): Promise<LakeFile[]> {
  const entries = await readEntries(folder, metadata, snapshot, signal);
  const paths = new Map<number | undefined, Column[] | undefined>();
  /** Deletes and partitions go on using a column after it is dropped. */
  function findField(fieldId: number | undefined): Column[] | undefined {
    if (paths.has(fieldId)) return paths.get(fieldId);
    let path = pathTo(columns, fieldId);
    for (const schema of metadata.schemas.toReversed()) path ??= pathTo(parseSchema(metadata, schema), fieldId);
    paths.set(fieldId, path);
    return path;
  }
  const deletesOf = indexDeletes(entries, findField);

  return entries
    .filter(({ content = Content.data }) => content === Content.data)
    .map((entry): LakeFile => {
      const { spec, partition } = entry;
      const partitionValue: LakeFile['partitionValue'] = ({ field, fieldId }) => {
        const at = spec.findIndex(
          (each) => each.transform === 'identity' && fieldId !== undefined && each['source-id'] === fieldId,
        );
        return partition[at] === undefined ? undefined : { field, value: partitionScalar(partition[at], field) };
      };
      return {
        location: entry.location,
        size: entry.file_size_in_bytes,
        storedRows: entry.record_count,
        deletes: deletesOf({ ...entry, partitionValue }),
        partitionValue,
        partitionText: () =>
          spec
            .flatMap(({ name, transform, 'source-id': source }, i) =>
              transform === 'void'
                ? []
                : `${name}=${partitionText(transform, partition[i], findField(source)?.at(-1)?.field)}`,
            )
            .join(', '),
        bounds: (method, path) => (method === 'log' ? statedBounds : hiddenBounds)(entry, path[path.length - 1]),
      };
    });
}

function statedBounds(entry: Entry, { field, fieldId }: Column): Bounds {
  const metrics = entry.metrics();
  const [min, max] = ['lower_bounds', 'upper_bounds'].map((map) => {
    const bytes = metrics(map, fieldId);
    return bytes instanceof Uint8Array ? decodeBound(bytes, field) : undefined;
  });
  const [nullCount, nanCount] = ['null_value_counts', 'nan_value_counts'].map((map) => {
    const count = metrics(map, fieldId);
    return typeof count === 'number' && count >= 0 ? count : undefined;
  });
  const isAllNull = min === undefined && max === undefined && nullCount === entry.record_count;
  return { ...soundBounds(min, max), nullCount, nanCount, isAllNull };
}

/** A column may be the source of several partition fields, such as its day and a bucket. Each proof holds alone. */
function hiddenBounds({ spec, partition }: Entry, { field, fieldId }: Column): Bounds | undefined {
  const proofs = spec.flatMap(({ transform, 'source-id': source }, i) =>
    source === fieldId ? (partitionBounds(transform, partition[i], field) ?? []) : [],
  );
  return proofs.length > 0 ? Object.assign({}, ...proofs) : undefined;
}
