// https://iceberg.apache.org/spec/#equality-delete-files

import { type Data, DataType, Field } from 'apache-arrow';
import { allIndices, isValidAt, pick } from '../../arrow/take-indices.ts';
import { type Mapping, MISSING } from '../../conform/mapping.ts';
import { corrupt, locating } from '../../errors.ts';
import { mapLimited } from '../../io/map-limited.ts';
import { type PathCursor, toChild } from '../../paths/walk.ts';
import { readAllRows, type Table } from '../../table/table.ts';
import { plainText } from '../../values/json.ts';
import { valueAt } from '../../values/read.ts';
import { type Column, structColumn } from '../lake/columns.ts';
import { readAs } from '../lake/data-file.ts';
import type { LakeFile } from '../lake/state.ts';
import type { Entry } from './manifests.ts';

/** What the files that delete by the same fields say. */
export interface EqualityDeletes {
  readonly columns: readonly Column[];
  /** For each key, the last sequence number at which it was deleted. */
  readonly keys: ReadonlyMap<unknown, number>;
}

/** A column that holds only the field that `path` leads to. */
const keyColumn = ([column, ...rest]: readonly Column[]): Column =>
  rest.length === 0 ? column : { ...column, ...structColumn(column.field.name, [keyColumn(rest)]) };

const isStored = ({ source, children }: Mapping): boolean => source !== MISSING && children.every(isStored);

/** `paths` lead to the fields. */
export async function readEqualityDeletes(
  entries: readonly Entry[],
  paths: readonly Column[][],
  signal?: AbortSignal,
): Promise<EqualityDeletes> {
  const columns = paths.map(keyColumn);
  const keys = new Map<unknown, number>();
  await mapLimited(entries, signal, ({ location, sequence }) =>
    locating(location.name, async () => {
      const table = readAs(await location.openParquet(signal), columns, { partitionValue: () => undefined });
      if (!table.columns.mappings.every(isStored))
        throw corrupt('the file of equality deletes lacks a column that it deletes by');
      await forEachKey(table, signal, (key) => keys.set(key, Math.max(sequence, keys.get(key) ?? 0)));
    }),
  );
  return { columns, keys };
}

/** The rows of a data file that a later commit deleted. */
export async function findDeleted(
  { columns, keys }: EqualityDeletes,
  stored: Table,
  file: Pick<LakeFile, 'partitionValue'> & Pick<Entry, 'sequence'>,
  signal?: AbortSignal,
): Promise<Uint32Array> {
  const rows: number[] = [];
  await forEachKey(
    readAs(stored, columns, file),
    signal,
    (key, row) => (keys.get(key) ?? 0) > file.sequence && rows.push(row),
  );
  return Uint32Array.from(rows);
}

async function forEachKey(
  table: Table,
  signal: AbortSignal | undefined,
  visit: (key: unknown, row: number) => void,
): Promise<void> {
  const columns = table.schema.fields.map((_, index) => ({ index }));

  let first = 0;
  for await (const { data, numRows } of readAllRows(table, { columns, borrowsBatches: true, signal })) {
    const readers = data.children.map((column) => keyReader(leafOf(column)));
    const keyAt =
      readers.length === 1 ? readers[0] : (row: number) => JSON.stringify(readers.map((read) => read(row)?.toString()));
    for (let row = 0; row < numRows; row++) visit(keyAt(row), first + row);
    first += numRows;
  }
}

/** Null wherever a struct above it is. */
function leafOf(column: Data): Data {
  let cursor: PathCursor = { data: column, indices: allIndices(column.length) };
  while (DataType.isStruct(cursor.data.type)) cursor = toChild(cursor, 0);
  return pick(cursor.data, cursor.indices);
}

/** Equal for equal values. Null is undefined, and equals null. */
function keyReader(data: Data): (row: number) => number | bigint | string | undefined {
  const { type, values } = data;
  const field = new Field('', type);
  const isNumber = DataType.isInt(type) || DataType.isDate(type) || DataType.isTimestamp(type);
  return (row) => (isValidAt(data, row) ? (isNumber ? values[row] : plainText(valueAt(field, data, row))) : undefined);
}
