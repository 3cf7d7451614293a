import { extentOf, type Progress, type Table, type TableExtent } from '../../table/table.ts';
import type { TaskContext } from '../tasks.ts';

export interface Counted extends TableExtent {
  /** Once all rows are counted: where they are, for other workers. */
  readonly rowIndex?: unknown;
}

function counted(table: Table): Counted {
  const extent = extentOf(table);
  return extent.isCounted ? { ...extent, rowIndex: table.counter?.save() } : { ...extent, boundaries: [0] };
}

export interface Description extends Counted, Pick<Table, 'name' | 'size' | 'version'> {
  readonly isFolder: boolean;
  /** The position of the column that names each row's file. */
  readonly fileColumn?: number;
  /** How many of its last columns are computed. */
  readonly computedCount: number;
  /** Its files may shred Variants in ways that its schema does not show, so they are put together as they are read. */
  readonly hidesShredding: boolean;
  /** Set for a table of text. */
  readonly text?: 'csv' | 'json';
}

export async function describe(_: undefined, { table }: TaskContext): Promise<Description> {
  const { name, size, version } = table;
  const text = table.reading && (table.format === 'csv' ? 'csv' : 'json');
  const [fileColumn, computedCount] = [table.folder?.().fileColumn, table.computed?.length ?? 0];
  return {
    name,
    size,
    version,
    isFolder: !!table.folder,
    fileColumn,
    computedCount,
    text,
    hidesShredding: !!table.storedAt,
    ...counted(table),
  };
}

/** Counts between the worker's reads, so that the rows found so far can be shown. */
export async function countRows(
  _: undefined,
  { table, signal, emit }: TaskContext<[numRows: number, progress: Progress]>,
): Promise<Counted & { readonly isRetyped?: boolean }> {
  await table.counter?.count({ signal, onProgress: (progress) => void emit(table.numRows, progress) });
  return { ...counted(table), isRetyped: table.counter?.isRetyped };
}
