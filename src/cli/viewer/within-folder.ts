import { realpath } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { type LocalFolder, listPath } from '../../dataset/list-path.ts';
import type { LocalFile } from '../../io/local-file.ts';
import { printable } from '../output/terminal.ts';

/** Leaves out, with a warning, links that lead out of `folder`. A Hugging Face snapshot may lead to its own blobs. */
async function withinFolder(folder: string, files: readonly LocalFile[]): Promise<LocalFile[]> {
  const root = join(await realpath(folder), sep);
  const blobs = root.replace(/(--[^\\/]+[\\/])snapshots([\\/]).+/, '$1blobs$2');
  const targets = await Promise.all(files.map(({ path }) => realpath(path)));
  return files.filter(({ name }, i) => {
    const isInside = targets[i].startsWith(root) || targets[i].startsWith(blobs);
    if (!isInside) console.error(`Left out ${printable(name)}: it is a link that leads out of the folder.`);
    return isInside;
  });
}

export async function listWithin(path: string): Promise<LocalFile | LocalFolder> {
  const found = await listPath(path);
  return 'files' in found ? { ...found, files: await withinFolder(path, found.files) } : found;
}
