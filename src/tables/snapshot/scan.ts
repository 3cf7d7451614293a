import { type Data, DataType, type RecordBatch, type Schema } from 'apache-arrow';
import { makeBatch, makeSchema } from '../../arrow/batch.ts';
import { repeated } from '../../conform/constants.ts';
import { conform, MISSING, projectMappings, retyped } from '../../conform/mapping.ts';
import { located } from '../../errors.ts';
import { yieldToEventLoop } from '../../io/event-loop.ts';
import { partsWith, totalLength } from '../../io/ranges.ts';
import { storedRanges } from '../../table/deletions.ts';
import { projectFields } from '../../table/projection.ts';
import type { ReadRequest } from '../../table/table.ts';
import type { SnapshotReader } from './reader.ts';
import type { FileColumns, SnapshotFile } from './snapshot.ts';

export async function* scanSnapshot(reader: SnapshotReader, request: ReadRequest): AsyncGenerator<RecordBatch> {
  const { fields, metadata } = reader.snapshot.schema;
  const schema = makeSchema(projectFields(fields, request.columns), metadata);
  const none: FileColumns = { fields: [], mappings: fields.map(() => ({ source: MISSING, children: [] })) };
  for (const [{ file }, rows] of partsWith(reader.members, request.rows)) {
    try {
      const share = { ...request, rows };
      const { partitionValues } = file;
      // A file need not be opened for its partition values alone.
      const own =
        partitionValues && request.columns.every(({ index }) => partitionValues.has(index))
          ? (file.columns ?? none)
          : file.columns;
      yield* own ? readMapped(file, own, schema, share) : readLive(file, share);
    } catch (error) {
      throw located(error, file.name, 'the other files can still be read');
    }
  }
}

async function* readLive(file: SnapshotFile, request: ReadRequest): AsyncGenerator<RecordBatch> {
  const [table, deleted] = await Promise.all([file.open(request.signal), file.deletedRows?.(request.signal)]);
  yield* table.read(deleted?.length ? { ...request, rows: storedRanges(request.rows, deleted) } : request);
}

async function* readMapped(
  file: SnapshotFile,
  own: FileColumns,
  schema: Schema,
  request: ReadRequest,
): AsyncGenerator<RecordBatch> {
  const { signal, keepDictionaries } = request;
  const { fields, metadata } = schema;
  const [columns, mappings] = projectMappings(own.mappings, request.columns, own.fields);
  function batchOf(stored: readonly Data[], length: number): RecordBatch {
    const arrays = fields.map(({ type }, i) => {
      const { source, children, fill } = mappings[i];
      if (source !== MISSING) return conform(stored[source], type, children, keepDictionaries);
      const partition = file.partitionValues?.get(request.columns[i].index);
      if (partition?.value === undefined) return repeated(type, fill, length);
      return conform(repeated(partition.field.type, partition.value, length), type, []);
    });
    return makeBatch(keepDictionaries ? makeSchema(retyped(fields, arrays), metadata) : schema, arrays, length);
  }

  // The file counts only its own columns against the byte budget.
  const added = fields.filter((_, i) => mappings[i].source === MISSING);
  const addedBytes = added.reduce((sum, { type }) => sum + widthOf(type), added.length && file.name.length);
  const chunkSize = Math.max(1, Math.min(request.chunkSize, Math.floor(request.chunkBytes / addedBytes)));
  if (columns.length === 0) {
    for (let left = totalLength(request.rows); left > 0; left -= chunkSize) {
      await yieldToEventLoop(signal);
      yield batchOf([], Math.min(left, chunkSize));
    }
    return;
  }
  for await (const { data, numRows } of readLive(file, { ...request, columns, chunkSize }))
    yield batchOf(data.children, numRows);
}

/** About the bytes that a null takes. */
function widthOf(type: DataType): number {
  const children = (type.children ?? []).reduce((sum, child) => sum + widthOf(child.type), 0);
  if (DataType.isFixedSizeBinary(type)) return type.byteWidth;
  return DataType.isFixedSizeList(type) ? type.listSize * children : Math.max(8, children);
}
