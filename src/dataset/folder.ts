import { located } from '../errors.ts';
import { lanceDatasetIn } from '../folder/choices.ts';
import { dataFilesOf } from '../folder/names.ts';
import { uniteFiles } from '../folder/open.ts';
import { hasPartitions } from '../folder/partitions.ts';
import type { SourceReader } from '../io/reader.ts';
import type { Table, TableOptions } from '../table/table.ts';
import { openFile } from './open-file.ts';
import { unshredded } from './variants.ts';

/** Opens a folder, or files that were given together, as one table. */
export async function openFolder(readers: readonly SourceReader[], options: TableOptions): Promise<Table> {
  const dataset = lanceDatasetIn(readers);
  if (dataset) {
    const { openLanceDataset } = await import('../lance/open-dataset.ts');
    return openLanceDataset(dataset.readers, options).catch((error) => Promise.reject(located(error, dataset.name)));
  }
  if (readers.length === 1 && !hasPartitions(readers[0].name)) return openFile(readers[0], options);
  return uniteFiles(dataFilesOf(readers), { openFile, unshredded }, options);
}
