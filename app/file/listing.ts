// The files that the user drops or picks, each named by its path.

import { breathe } from '../../src/io/breathe.ts';
import { cancelOpening } from './open.ts';
import { useFile } from './store.ts';

/** The same bytes under a path. Only a File's name is sure to reach a worker. */
const atPath = (file: File, path: string): File => (path && path !== file.name ? new File([file], path) : file);

/** Enough to hide the wait for each answer. Thousands at once come back as one long task. */
const AT_ONCE = 32;

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Each call gives at most 100.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}

async function filesUnder(tops: readonly FileSystemEntry[], signal: AbortSignal): Promise<File[]> {
  const files: File[] = [];
  const waiting = [...tops];
  async function visit(entry: FileSystemEntry): Promise<void> {
    if (entry.isDirectory) {
      for (const child of await entriesIn(entry as FileSystemDirectoryEntry)) waiting.push(child);
    } else {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      files.push(atPath(file, entry.fullPath.slice(1)));
    }
  }
  while (waiting.length > 0) {
    await Promise.all(waiting.splice(-AT_ONCE).map(visit));
    await breathe(signal);
  }
  return files;
}

/** Listing thousands of files takes seconds, so it shows as an opening. Once that is cancelled, it never settles. */
function listAsOpening(name: string, list: (signal: AbortSignal) => Promise<File[]>): Promise<File[]> {
  const opening = { name };
  const controller = new AbortController();
  cancelOpening();
  useFile.setState({ opening });
  const unsubscribe = useFile.subscribe((state) => state.opening !== opening && controller.abort());
  return new Promise((resolve) => {
    const listing = list(controller.signal);
    void Promise.allSettled([listing]).then(() => {
      unsubscribe();
      if (controller.signal.aborted) return;
      cancelOpening();
      resolve(listing);
    });
  });
}

/** Every file that was dropped, those in folders too. Call it within the event, after which the transfer is empty. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...files];
  const name = entries.length === 1 ? entries[0].name : `${entries.length} files and folders`;
  return listAsOpening(name, (signal) => filesUnder(entries, signal));
}

export async function pickedFiles(files: readonly File[]): Promise<readonly File[]> {
  const folder = files[0]?.webkitRelativePath.split('/')[0];
  if (!folder) return files;
  return listAsOpening(folder, async (signal) => {
    const named: File[] = [];
    for (const file of files) {
      named.push(atPath(file, file.webkitRelativePath));
      await breathe(signal);
    }
    return named;
  });
}
