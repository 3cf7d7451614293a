// What is at a path on disk. As in io/local-file.ts, no module of Node is imported.

import type { Stats } from 'node:fs';
import { DataError, type DataErrorParts, ioError } from '../errors.ts';
import { isNamedAsCsv, isNamedAsData } from '../formats/registry.ts';
import { yieldToEventLoop } from '../io/event-loop.ts';
import { BROKEN_LINK, type LocalFile } from '../io/local-file.ts';
import { familyOf } from '../io/part-names.ts';
import { isHidden } from '../tables/folder/names.ts';

export interface LocalFolder {
  readonly name: string;
  readonly files: readonly LocalFile[];
  /** The names of links that lead to nothing, where those are the names of parts of the table. */
  readonly missingParts: readonly string[];
}

type Entry = Pick<LocalFile, 'path' | 'name'>;

const CAUSES: Record<string, DataErrorParts> = {
  ENOENT: { reason: 'there is no such file or folder', advice: 'Check the path.' },
  ENOTDIR: { reason: 'there is no such file or folder', advice: 'Check the path.' },
  ELOOP: { reason: 'this link leads back to itself', advice: 'Check the path.' },
  EACCES: { reason: 'you may not read this', advice: 'Check its permissions.' },
};
const BROKEN_LINK_CODES = ['ENOENT', 'ENOTDIR', 'ELOOP'];

/** Other names with a leading dot, such as `.git` and `.env`, are private. Hudi's tell which rows are live. */
const isListed = (name: string): boolean => !name.startsWith('.') || /^\.hoodie(_partition_metadata|$)/.test(name);

/** Without one of these, a table would be taken for loose files, or for an older version of itself. */
const TABLE_LOG = /\/(\.hoodie|_delta_log|_spark_metadata|_mem_wal|_versions)(\/|$)/;

/** The file at `path`, or the files below the folder there. */
export async function listPath(path: string): Promise<LocalFile | LocalFolder> {
  const { basename, resolve } = process.getBuiltinModule('node:path');
  const { realpath, stat } = process.getBuiltinModule('node:fs/promises');
  try {
    const stats = await stat(path);
    const name = basename(resolve(path));
    if (stats.isDirectory()) return await listFolder({ path: await realpath(path), name });
    if (stats.isFile()) return { path: await realpath(path), name, stats };
  } catch (cause) {
    if (cause instanceof DataError) throw cause;
    const error = cause as NodeJS.ErrnoException;
    throw new DataError(
      'io',
      { place: error.path ?? path, ...(CAUSES[error.code ?? ''] ?? { reason: error.message }) },
      { cause },
    );
  }
  throw ioError(`${path}: a pipe or a device cannot be read at any position`, 'Save the data to a file.');
}

/** Links are followed, but no folder is entered twice, so a loop ends and an alias repeats no rows. */
async function listFolder(root: Entry): Promise<LocalFolder> {
  const { join, sep } = process.getBuiltinModule('node:path');
  const { readdir, realpath } = process.getBuiltinModule('node:fs/promises');
  const files: LocalFile[] = [];
  const brokenLinks: string[] = [];
  const linkedFolders: Entry[] = [];
  const entered = new Set<string>();

  async function enter(folder: Entry): Promise<void> {
    if (entered.has(folder.path)) return;
    entered.add(folder.path);
    const children = await readdir(folder.path, { withFileTypes: true });
    for (const child of children.filter(({ name }) => isListed(name)).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const entry = { path: join(folder.path, child.name), name: `${folder.name}/${child.name}` };
      if (child.isDirectory()) {
        await enter(entry);
        continue;
      }
      await yieldToEventLoop(undefined);
      const stats = statTarget(entry.path);
      if (!stats) brokenLinks.push(entry.name);
      else if (stats.isDirectory()) linkedFolders.push(entry);
      else if (stats.isFile()) files.push({ ...entry, stats });
    }
  }

  await enter(root);
  // Links come last, so that a folder which is also here by its own name keeps that name.
  for (const link of linkedFolders) {
    const path = await realpath(link.path);
    if (!root.path.startsWith(join(path, sep))) await enter({ path, name: link.name });
  }
  return { name: root.name, files, missingParts: partsAmong(brokenLinks, files, root.name) };
}

/** Undefined for a link that leads to nothing, or round in a circle. A call that waits would cost several times more. */
function statTarget(path: string): Stats | undefined {
  try {
    return process.getBuiltinModule('node:fs').statSync(path);
  } catch (error) {
    if (BROKEN_LINK_CODES.includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** A part is named as data, as a partition, or like a file that is there, since Hive's parts have no extension. */
function partsAmong(brokenLinks: readonly string[], files: readonly LocalFile[], folderName: string): string[] {
  const log = brokenLinks.find((name) => TABLE_LOG.test(name));
  if (log) throw new DataError('io', { place: log, ...BROKEN_LINK });
  const families = new Set(files.map(({ name }) => familyOf(name)));
  return brokenLinks
    .filter((name) => !isHidden(name.slice(folderName.length + 1)))
    .filter(
      (name) => isNamedAsData(name) || isNamedAsCsv(name) || /=[^/]*$/.test(name) || families.has(familyOf(name)),
    );
}

/** Several paths are listed as the folder that holds them all, with nothing else in it. */
export async function listPaths(paths: readonly string[], list = listPath): Promise<LocalFile | LocalFolder> {
  if (paths.length === 1) return list(paths[0]);
  const { dirname, resolve, sep } = process.getBuiltinModule('node:path');
  const parents = paths.map((path) => dirname(resolve(path)).split(sep));
  const shared = parents[0].findLastIndex((_, depth) =>
    parents.every((parts) => `${parts.slice(0, depth + 1)}` === `${parents[0].slice(0, depth + 1)}`),
  );
  const name = parents[0][shared] || 'files';
  const files = new Map<string, LocalFile>();
  const missingParts: string[] = [];
  for (const [i, path] of paths.entries()) {
    const found = await list(path);
    const inside = (own: string): string => [name, ...parents[i].slice(shared + 1), own].join('/');
    for (const file of 'files' in found ? found.files : [found])
      files.set(inside(file.name), { ...file, name: inside(file.name) });
    if ('files' in found) missingParts.push(...found.missingParts.map(inside));
  }
  return { name, files: [...files.values()], missingParts };
}
