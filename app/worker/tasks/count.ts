import type { Progress, Table } from '../../../src/table/table.ts';
import type { TableExtent } from '../protocol.ts';
import type { TaskContext } from '../tasks.ts';

function extentOf(table: Table): TableExtent {
  const { name, version, numRows, counter, size } = table;
  const isCounted = counter?.isDone ?? true;
  const rowIndex = isCounted ? counter?.save() : undefined;
  return {
    name,
    version,
    isFolder: !!table.folder,
    size,
    numRows,
    isCounted,
    boundaries: isCounted ? table.boundaries() : [0],
    rowIndex,
  };
}

export async function extent(_: undefined, { table }: TaskContext): Promise<TableExtent> {
  return extentOf(table);
}

/** Counts in the viewport's worker, between its reads, so that the rows found so far can be shown. */
export async function countRows(
  _: undefined,
  { table, signal, emit }: TaskContext<[numRows: number, progress: Progress]>,
): Promise<TableExtent> {
  await table.counter?.count({ signal, onProgress: (progress) => void emit(table.numRows, progress) });
  return extentOf(table);
}
