import { DataType } from 'apache-arrow';
import { corrupt, locating } from '../../errors.ts';
import { readWhole } from '../../io/dataset-folder.ts';
import type { SourceReader } from '../../io/reader.ts';
import { MAX_PAGE_BYTES } from '../../limits.ts';
import { readAllRows } from '../../table/table.ts';
import { readRoaring } from '../snapshot/roaring.ts';
import type { FragmentEntry } from './manifest.ts';

/** The positions of a fragment's deleted rows, in order. */
export async function readDeletions(
  reader: SourceReader,
  { storedRows, deletions }: FragmentEntry,
  signal?: AbortSignal,
): Promise<Uint32Array> {
  return locating(reader.name, async () => {
    const most = Math.min(deletions?.count || storedRows, MAX_PAGE_BYTES / 4);
    const rows = deletions?.isBitmap
      ? readRoaring(await readWhole(reader, signal), most)
      : await readArrow(reader, most, signal);
    rows.sort();
    const isSound = rows.every((row, i) => row < storedRows && row !== rows[i - 1]);
    if (!isSound || rows.length < (deletions?.count ?? 0)) throw corrupt('the deleted rows do not match the manifest');
    return rows;
  });
}

async function readArrow(reader: SourceReader, most: number, signal?: AbortSignal): Promise<Uint32Array> {
  const table = await (await import('../../formats/ipc/open.ts')).openIpc(reader, { signal });
  await table.counter?.count({ signal });
  const type = table.schema.fields[0]?.type;
  if (!DataType.isInt(type) || type.bitWidth !== 32) throw corrupt('the file does not hold row numbers');
  if (table.numRows > most) throw corrupt('more rows are deleted than the manifest allows');
  const rows = new Uint32Array(table.numRows);
  let count = 0;

  for await (const { data, numRows } of readAllRows(table, { columns: [{ index: 0 }], signal })) {
    rows.set(data.children[0].values.subarray(0, numRows), count);
    count += numRows;
  }
  return rows;
}
