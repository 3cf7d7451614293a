import { type Data, DataType, type Field, type RecordBatch } from 'apache-arrow';
import { makeBatch, makeSchema } from '../arrow/batch.ts';
import { nullsOf } from '../arrow/nulls.ts';
import { located } from '../errors.ts';
import { breathe } from '../io/breathe.ts';
import { totalLength } from '../io/ranges.ts';
import { projectFields } from '../table/projection.ts';
import type { ReadRequest } from '../table/table.ts';
import type { Folder, Member } from './folder.ts';
import { conform, MISSING, projectMappings, retyped } from './mapping.ts';
import { repeated } from './partitions.ts';

export async function* scanFolder(folder: Folder, request: ReadRequest): AsyncGenerator<RecordBatch> {
  const { fields: all, metadata } = folder.union.schema;
  const fields = projectFields(all, request.columns);
  const schema = makeSchema(fields, metadata);
  for (const [member, rows] of folder.membersWith(request.rows)) {
    try {
      for await (const [arrays, length] of readMember(folder, member, fields, { ...request, rows })) {
        const own = request.keepDictionaries ? makeSchema(retyped(fields, arrays), metadata) : schema;
        yield makeBatch(own, arrays, length);
      }
    } catch (error) {
      throw located(error, member.part.reader.name, 'the other files can still be read');
    }
  }
}

async function* readMember(
  folder: Folder,
  member: Member,
  fields: readonly Field[],
  request: ReadRequest,
): AsyncGenerator<[arrays: Data[], length: number]> {
  const { signal, keepDictionaries } = request;
  const [columns, mappings] = projectMappings(member.mappings, request.columns, member.fields);
  const arraysOf = (stored: readonly Data[], length: number): Data[] =>
    fields.map(({ type }, i) => {
      const { source, children } = mappings[i];
      if (source !== MISSING) return conform(stored[source], type, children, keepDictionaries);
      const partition = folder.partitionOf(member, request.columns[i].index);
      const value = partition?.values[member.index];
      if (!partition || value === undefined) return nullsOf(type, length);
      return conform(repeated(partition.field, value, length), type, []);
    });

  // The file counts only its own columns against the byte budget.
  const added = fields.filter((_, i) => mappings[i].source === MISSING);
  const addedBytes = added.reduce(
    (sum, { type }) => sum + widthOf(type),
    added.length && member.part.reader.name.length,
  );
  const chunkSize = Math.max(1, Math.min(request.chunkSize, Math.floor(request.chunkBytes / addedBytes)));
  if (columns.length === 0) {
    for (let left = totalLength(request.rows); left > 0; left -= chunkSize) {
      await breathe(signal);
      const length = Math.min(left, chunkSize);
      yield [arraysOf([], length), length];
    }
    return;
  }
  const stored = await member.part.open(signal);
  const table = (await folder.union.view?.(stored)) ?? stored;
  for await (const { data, numRows } of table.read({ ...request, columns, chunkSize })) {
    yield [arraysOf(data.children, numRows), numRows];
  }
}

/** About the bytes that a null takes. */
function widthOf(type: DataType): number {
  const children = (type.children ?? []).reduce((sum, child) => sum + widthOf(child.type), 0);
  if (DataType.isFixedSizeBinary(type)) return type.byteWidth;
  return DataType.isFixedSizeList(type) ? type.listSize * children : Math.max(8, children);
}
