/** The same bytes under a path. Only a File's name is sure to reach a worker. */
export const atPath = (file: File, path: string): File =>
  path && path !== file.name ? new File([file], path, { lastModified: file.lastModified }) : file;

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

async function filesAt(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isDirectory)
    return (await Promise.all((await entriesIn(entry as FileSystemDirectoryEntry)).map(filesAt))).flat();
  const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  return [atPath(file, entry.fullPath.slice(1))];
}

/** Every file that was dropped, those in folders too. Call it within the event, after which the transfer is empty. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some((entry) => entry.isDirectory) ? (await Promise.all(entries.map(filesAt))).flat() : [...files];
}
