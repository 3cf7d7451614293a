// https://iceberg.apache.org/spec/#position-delete-files

import { DataType } from 'apache-arrow';
import { allIndices, throughDictionary } from '../../arrow/take-indices.ts';
import { corrupt, located } from '../../errors.ts';
import { compareBytes } from '../../io/compare-bytes.ts';
import { mapLimited } from '../../io/map-limited.ts';
import { checkSize, MAX_PAGE_BYTES } from '../../limits.ts';
import { valuesType } from '../../paths/field.ts';
import { readAllRows } from '../../table/table.ts';
import { decodeText } from '../../values/bytes-text.ts';
import { bytesAt } from '../../variant/shape.ts';
import { withoutHost } from '../lake/recorded-file.ts';
import type { Entry } from './manifests.ts';

/** By the data file's path, without its host. */
export type PositionDeletes = Map<string, { readonly sequence: number; readonly rows: Uint32Array }[]>;

export async function readPositionDeletes(entries: readonly Entry[], signal?: AbortSignal): Promise<PositionDeletes> {
  checkSize(
    'the list of deleted rows',
    4 * entries.reduce((sum, entry) => sum + entry.record_count, 0),
    MAX_PAGE_BYTES,
  );
  const deletes: PositionDeletes = new Map();
  await mapLimited(entries, signal, (entry) =>
    addFile(deletes, entry, signal).catch((error) => Promise.reject(located(error, entry.location.name))),
  );
  return deletes;
}

async function addFile(deletes: PositionDeletes, { location, sequence }: Entry, signal?: AbortSignal): Promise<void> {
  const table = await location.openParquet(signal);
  const { fields } = table.schema;
  const [pathAt, positionAt] = ['file_path', 'pos'].map((wanted) => fields.findIndex(({ name }) => name === wanted));
  if (pathAt < 0 || !DataType.isUtf8(valuesType(fields[pathAt])) || !DataType.isInt(fields[positionAt]?.type))
    throw corrupt('the file of position deletes lacks `file_path` or `pos`');

  const columns = [{ index: pathAt }, { index: positionAt }];
  for await (const { data, numRows } of readAllRows(table, { columns, keepDictionaries: true, signal })) {
    const [paths, indices] = throughDictionary(data.children[0], allIndices(numRows));
    const [stored, storedIndices] = throughDictionary(data.children[1], allIndices(numRows));
    const positions = Uint32Array.from(storedIndices, (index) => {
      const position = Number(stored.values[index]);
      if (position !== position >>> 0) throw corrupt('a deleted row has no position, or one that no file has');
      return position;
    });
    // The rows are sorted by path, so those of one file come in a run.
    const pathOf = (row: number): Uint8Array => bytesAt(paths, indices[row]) as Uint8Array;
    const isSame = (a: number, b: number): boolean =>
      indices[a] === indices[b] || compareBytes(pathOf(a), pathOf(b)) === 0;
    if (indices.includes(-1)) throw corrupt('a deleted row names no file');
    for (let start = 0, end = 0; start < numRows; start = end) {
      while (end < numRows && isSame(start, end)) end++;
      const path = withoutHost(decodeText(pathOf(start)));
      const run = { sequence, rows: positions.subarray(start, end) };
      if (!deletes.get(path)?.push(run)) deletes.set(path, [run]);
    }
  }
}
