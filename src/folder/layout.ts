import {
  type ChunkLayout,
  countText,
  type Finding,
  factsOf,
  type Layout,
  type LayoutSummary,
} from '../table/layout.ts';
import { sizeText } from '../values/bytes-text.ts';
import type { Folder } from './folder.ts';
import { partitionsOf } from './partitions.ts';
import { mapPooled } from './pool.ts';
import { type FileSummary, uniteColumns, uniteFindings, variety } from './unite-layouts.ts';

const SMALL_FILE_BYTES = 1e6;
const MANY_FILES = 100;

/** A group here is a file, and its chunk of a column holds the pages of all its own groups. */
export async function layoutOf(folder: Folder, signal?: AbortSignal): Promise<Layout> {
  await folder.count(signal);
  const { parts, shapes, schema } = folder.union;
  const layoutAt = async (file: number, signal?: AbortSignal): Promise<Layout> =>
    (await parts[file].open(signal)).layout(signal);
  const files = await mapPooled(parts, signal, async (_, file): Promise<FileSummary> => {
    const { format, columns, findings, schema } = (await layoutAt(file, signal)).summary;
    return { name: parts[file].reader.name, format, columns, findings, schema: file === 0 ? schema : [] };
  });
  const { columns, chunkBytes } = uniteColumns(files);
  const summary: LayoutSummary = {
    format: `Folder of ${[...new Set(files.map(({ format }) => format))].join(', ')}`,
    facts: factsOf({
      Writer: variety(parts.flatMap(({ record }) => record.writer || [])),
      Files: countText(parts.length),
      Rows: countText(folder.members.at(-1)?.rows.end),
      Size: sizeText(parts.reduce((sum, { reader }) => sum + reader.size, 0)),
      Schemas: countText(shapes.length),
      Partitions:
        partitionsOf(files.map(({ name }) => name))
          .map(({ field }) => field.name)
          .join(', ') || 'none',
      'Schema shown': files[0].name,
    }),
    findings: [...findingsOf(folder), ...uniteFindings(files, columns)],
    metadata: [...schema.metadata],
    schema: files[0].schema,
    columns,
    groupNoun: 'file',
    groups: parts.map(({ reader, record }) => ({ label: reader.name, rows: record.numRows })),
    chunkBytes,
  };
  return {
    summary,
    chunk: async (file, column, signal) => chunkOf(await layoutAt(file, signal), columns[column].path, signal),
  };
}

function findingsOf({ union: { parts, view } }: Folder): Finding[] {
  const findings: Finding[] = [];
  const small = parts.filter(({ reader }) => reader.size < SMALL_FILE_BYTES).length;
  if (small > MANY_FILES) {
    findings.push({
      title: 'Many small files',
      detail: `${countText(small)} files are under 1 MB, and each must be opened before the first row shows. Write larger files.`,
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
      facts: [['In', `${summary.groupNoun} ${summary.groups[group].label}`] as const, ...page.facts],
    })),
  );
  return { facts: [['Format', summary.format], ...(summary.columns[column].facts ?? [])], pages };
}
