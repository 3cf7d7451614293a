import type { ChunkLayout, Finding, Layout, LayoutSummary } from '../table/layout.ts';
import type { Folder } from './folder.ts';
import { mapPooled } from './pool.ts';

const SMALL_FILE_BYTES = 2 ** 20;
const MANY_FILES = 100;

/** A group here is a file, and its chunk of a column holds the pages of all its own groups. */
export async function layoutOf(folder: Folder, signal?: AbortSignal): Promise<Layout> {
  await folder.count(signal);
  const { parts, partitions, shapes, schema } = folder.union;
  const layoutAt = async (file: number, signal?: AbortSignal): Promise<Layout> =>
    (await parts[file].open(signal)).layout(signal);
  const files = await mapPooled(parts, signal, async (_, file) => {
    const { format, columns, schema } = (await layoutAt(file, signal)).summary;
    return { format, columns, schema: file === 0 ? schema : [] };
  });

  const paths = [...new Set(files.flatMap(({ columns }) => columns.map(({ path }) => path)))];
  const positions = new Map(paths.map((path, i) => [path, i]));
  const columns = paths.map((path) => ({ path, bytes: 0, rawBytes: 0 as number | undefined }));
  const chunkBytes = new Float64Array(files.length * paths.length);
  for (const [file, stored] of files.entries()) {
    for (const { path, bytes, rawBytes } of stored.columns) {
      const at = positions.get(path) as number;
      const column = columns[at];
      chunkBytes[file * paths.length + at] += bytes;
      column.bytes += bytes;
      column.rawBytes =
        rawBytes === undefined || column.rawBytes === undefined ? undefined : column.rawBytes + rawBytes;
    }
  }

  const summary: LayoutSummary = {
    format: `Folder of ${[...new Set(files.map(({ format }) => format))].join(', ')}`,
    facts: [
      ['Files', parts.length.toLocaleString('en-US')],
      ['Different schemas', shapes.length.toLocaleString('en-US')],
      ['Columns from paths', partitions.map(({ field }) => field.name).join(', ') || 'none'],
      ['Schema shown', parts[0].reader.name],
    ],
    findings: findingsOf(folder),
    metadata: [...schema.metadata],
    schema: files[0].schema,
    columns,
    groupNoun: 'file',
    groups: parts.map(({ reader, record }) => ({ label: reader.name, rows: record.numRows })),
    chunkBytes,
  };
  return {
    summary,
    chunk: async (file, column, signal) => chunkOf(await layoutAt(file, signal), paths[column], signal),
  };
}

function findingsOf({ union: { parts, view } }: Folder): Finding[] {
  const findings: Finding[] = [];
  const small = parts.filter(({ reader }) => reader.size < SMALL_FILE_BYTES).length;
  if (small > MANY_FILES) {
    findings.push({
      title: 'Many small files',
      detail: `${small} files are under 1 MiB, and each must be opened before the first row shows. Write larger files.`,
    });
  }
  if (view) {
    findings.push({
      title: 'Variants are shredded differently',
      detail: 'They are put back together as they are read, so a filter on their paths skips nothing. Shred all alike.',
    });
  }
  return findings;
}

async function chunkOf({ summary, chunk }: Layout, path: string, signal?: AbortSignal): Promise<ChunkLayout> {
  const column = summary.columns.findIndex((each) => each.path === path);
  if (column < 0) return { facts: [['Stored', 'not in this file']], pages: [] };
  const chunks = await mapPooled(summary.groups, signal, (_, group) => chunk(group, column, signal));
  if (chunks.length === 1) return chunks[0];
  const pages = chunks.flatMap(({ pages }, group) =>
    pages.map((page) => ({
      ...page,
      facts: [[summary.groupNoun, summary.groups[group].label] as const, ...page.facts],
    })),
  );
  return { facts: [['Format', summary.format]], pages };
}
