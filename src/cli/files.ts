import type { Stats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import { DataError } from '../errors.ts';
import { printable } from './terminal.ts';

export interface LocalFile {
  readonly path: string;
  /** For a file in a folder, its path from the folder's name down. */
  readonly name: string;
  readonly stats: Stats;
}

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path.',
  ENOTDIR: 'there is no such file or folder. Check the path.',
  EACCES: 'you may not read this. Check its permissions.',
};

/** The file at `path`, or the files below the folder there, in order of their names. */
export async function filesAt(path: string): Promise<LocalFile | LocalFile[]> {
  try {
    const stats = await stat(path);
    const name = basename(resolve(path));
    if (stats.isDirectory()) return await filesBelow(path, name);
    if (stats.isFile()) return { path, name, stats };
  } catch (cause) {
    const error = cause as NodeJS.ErrnoException;
    throw new DataError('io', `${error.path ?? path}: ${CAUSES[error.code ?? ''] ?? error.message}`, { cause });
  }
  throw new DataError('io', `${path}: a pipe or a device cannot be read at any position. Save the data to a file.`);
}

/** Links to files count. Links to folders do not, as they can loop. */
async function filesBelow(folder: string, folderName: string, files: LocalFile[] = []): Promise<LocalFile[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name.startsWith('.')) continue;
    const [path, name] = [join(folder, entry.name), `${folderName}/${entry.name}`];
    if (entry.isDirectory()) {
      await filesBelow(path, name, files);
      continue;
    }
    const stats = await stat(path);
    if (stats.isFile()) files.push({ path, name, stats });
  }
  return files;
}

/** Leaves out, with a warning, links that lead out of `folder`. A Hugging Face snapshot may lead to its own blobs. */
export async function withinFolder(folder: string, files: readonly LocalFile[]): Promise<LocalFile[]> {
  const root = join(await realpath(folder), sep);
  const blobs = root.replace(/(--[^\\/]+[\\/])snapshots([\\/]).+/, '$1blobs$2');
  const targets = await Promise.all(files.map(({ path }) => realpath(path)));
  return files.filter(({ name }, i) => {
    const isInside = targets[i].startsWith(root) || targets[i].startsWith(blobs);
    if (!isInside) console.error(`Left out ${printable(name)}: it is a link that leads out of the folder.`);
    return isInside;
  });
}
