import { located } from '../errors.ts';
import type { SourceReader } from '../io/reader.ts';
import type { Table, TableOptions } from '../table/table.ts';
import { DatasetFolder, type FindFile } from './versions/folder.ts';
import { type History, listedHistory, probedHistory } from './versions/history.ts';
import { datasetTable } from './versions/table.ts';

/** Opens the files of one dataset, whose folder is the outermost that has `_versions` in it. */
export function openLanceDataset(readers: readonly SourceReader[], options: TableOptions): Promise<Table> {
  const roots = readers.flatMap(({ name }) => /^(.*\/|)(?=_versions\/)/.exec(name)?.[0] ?? []);
  const [root = ''] = roots.sort((a, b) => a.length - b.length);
  const inside = readers.filter(({ name }) => name.startsWith(root));
  const files = new Map(inside.map((reader) => [reader.name.slice(root.length), reader]));
  const folder = new DatasetFolder(root.slice(0, -1) || 'dataset', async () => undefined, files);
  return openIn(folder, () => listedHistory(files.keys()), options);
}

/** Opens a dataset whose folder cannot be listed, such as one on a web server. */
export function openUnlistedLanceDataset(name: string, find: FindFile, options: TableOptions): Promise<Table> {
  const folder = new DatasetFolder(name, find);
  return openIn(folder, () => probedHistory(folder, options.version), options);
}

async function openIn(folder: DatasetFolder, history: () => History, options: TableOptions): Promise<Table> {
  try {
    return await datasetTable(folder, history(), options);
  } catch (error) {
    throw located(error, folder.name);
  }
}
