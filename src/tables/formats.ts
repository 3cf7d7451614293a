// The formats whose folder says which files make the table. Each loads on demand.

import { locating } from '../errors.ts';
import type { DatasetFolder } from '../io/dataset-folder.ts';
import type { TableFormat } from '../table/files.ts';
import type { Table, TableOptions } from '../table/table.ts';

type Open = (folder: DatasetFolder, options: TableOptions) => Promise<Table>;

/** `marker` matches a file that only such a table has, and its group is the table's folder. */
export const TABLE_FORMATS = {
  lance: {
    marker: /^(|.*\/)_versions\/[^/]+\.manifest$/,
    load: async () => (await import('./lance/open.ts')).openLanceDataset,
  },
  // A Delta table may keep Iceberg's metadata too, as a copy that can lag.
  delta: {
    marker: /^(|.*\/)_delta_log\//,
    load: async () => (await import('./delta/open.ts')).openDelta,
  },
  iceberg: {
    marker: /^(|.*\/)metadata\/[^/]+\.metadata\.json(\.gz)?$/,
    load: async () => (await import('./iceberg/open.ts')).openIceberg,
  },
} as const satisfies Record<TableFormat, { marker: RegExp; load(): Promise<Open> }>;

export async function openTableIn(format: TableFormat, folder: DatasetFolder, options: TableOptions): Promise<Table> {
  return locating(folder.name, async () => {
    const open: Open = await TABLE_FORMATS[format].load();
    return open(folder, options);
  });
}
