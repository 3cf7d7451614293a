import { BUFFERS } from '../../arrow/storage.ts';
import type { StoredField } from '../../arrow/stored-schema.ts';
import { yieldToEventLoop } from '../../io/event-loop.ts';
import { type Range, totalLength } from '../../io/ranges.ts';
import type { ChunkLayout, Diagnostic, Facts, Layout, LayoutSummary, PageLayout } from '../../table/layout.ts';
import { sizeText } from '../../values/bytes-text.ts';
import { countText } from '../../values/number-text.ts';
import { typeLabel } from '../../values/type-label.ts';
import { inflatedSize, SIZE_PREFIX_BYTES } from './buffers.ts';
import { type Column, withDescendants } from './columns.ts';
import type { IpcFile } from './file.ts';
import { type BatchHeader, type IpcCodec, readHeader } from './header.ts';

const CODEC_NAMES: Record<IpcCodec, string> = { 'lz4-frame': 'LZ4 frame', zstd: 'Zstandard' };
const LARGE_BATCH_BYTES = 64 * 2 ** 20;
const SMALL_BATCH_BYTES = 16 * 2 ** 10;
const MANY_BATCHES = 100;

const codecName = ({ codec }: BatchHeader): string => (codec ? CODEC_NAMES[codec] : 'uncompressed');

/** A column here is a top-level one, and its pages are the buffers of all its arrays. */
export async function layoutOf(file: IpcFile, signal?: AbortSignal): Promise<Layout> {
  const { reader, directory, columns, schema } = file;
  await directory.count({ signal });
  const { batches } = directory;
  const arrays = columns.roots.map(withDescendants);
  const chunkBytes = new Float64Array(batches.length * arrays.length);
  const totals = arrays.map(() => 0);
  const codecs = new Set<string>();
  let largestCompressed = 0;
  for (const [group, entry] of batches.entries()) {
    await yieldToEventLoop(signal);
    const header = await readHeader(reader, entry, columns, signal);
    codecs.add(codecName(header));
    if (header.codec) largestCompressed = Math.max(largestCompressed, entry.end - entry.body);
    for (const [i, parts] of arrays.entries()) {
      const bytes = totalLength(parts.flatMap((column) => header.arrayOf(column).buffers));
      chunkBytes[group * arrays.length + i] = bytes;
      totals[i] += bytes;
    }
  }
  const compression = [...codecs].join(', ') || 'uncompressed';
  const summary: LayoutSummary = {
    format: file.isStream ? 'Arrow IPC stream' : 'Arrow IPC file',
    facts: [
      ['Rows', countText(directory.numRows)],
      ['Record batches', countText(batches.length)],
      ['Compression', compression],
      ['Size', sizeText(reader.size)],
      ...dictionaryFacts(file),
    ],
    diagnostics: diagnosticsOf(file, largestCompressed),
    metadata: [...schema.metadata],
    schema: schema.fields.flatMap((field) => schemaLines(field, 0)),
    columns: columns.roots.map(({ path }, i) => ({
      path,
      bytes: totals[i],
      facts: [
        ['Type', typeLabel(schema.fields[i].field)],
        ['Stored as', [...new Set(arrays[i].map(({ storage }) => storage))].join(', ')],
        ['Compression', compression],
      ],
    })),
    groupNoun: 'record batch',
    groups: batches.map(({ rows }, group) => ({ label: String(group), rows: rows.end - rows.start })),
    chunkBytes,
  };
  return { summary, chunk: (group, column, signal) => chunkOf(file, group, arrays[column], signal) };
}

function dictionaryFacts({ directory }: IpcFile): Facts {
  const histories = [...directory.dictionaries.values()];
  if (histories.length === 0) return [];
  const dictionaries = histories.flat();
  const parts = dictionaries.flat();
  return [
    ['Dictionaries', countText(histories.length)],
    ['Dictionary deltas', countText(parts.length - dictionaries.length)],
    ['Dictionary replacements', countText(dictionaries.length - histories.length)],
    ['Dictionary bytes', countText(totalLength(parts))],
  ];
}

function diagnosticsOf({ reader, directory: { batches } }: IpcFile, largestCompressed: number): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  if (largestCompressed > LARGE_BATCH_BYTES) {
    diagnostics.push({
      title: 'Large compressed batches',
      detail: 'To read one row, its columns are decompressed from the start of the batch. Write smaller batches.',
    });
  }
  if (batches.length > MANY_BATCHES && reader.size / batches.length < SMALL_BATCH_BYTES) {
    diagnostics.push({
      title: 'Many small batches',
      detail: 'Each batch has metadata that must be read to count and find rows. Write larger batches.',
    });
  }
  return diagnostics;
}

function schemaLines({ field, storage, children }: StoredField, depth: number): LayoutSummary['schema'] {
  const description = `${typeLabel(field)}, stored as ${storage}${field.nullable ? '' : ', not null'}`;
  return [{ depth, name: field.name, description }, ...children.flatMap((child) => schemaLines(child, depth + 1))];
}

async function chunkOf(file: IpcFile, group: number, arrays: Column[], signal?: AbortSignal): Promise<ChunkLayout> {
  const { reader } = file;
  const header = await readHeader(reader, file.directory.batches[group], file.columns, signal);

  async function pageOf(column: Column, bytes: Range, number: number): Promise<PageLayout> {
    const size = bytes.end - bytes.start;
    const prefix = header.codec && (await reader.read(bytes.start, Math.min(size, SIZE_PREFIX_BYTES), signal));
    const inflated = prefix && inflatedSize(prefix);
    return {
      kind: BUFFERS[column.storage][number] ?? 'bytes',
      encoding: column.storage,
      bytes,
      rawBytes: inflated ?? size - (prefix?.length ?? 0),
      values: header.arrayOf(column).length,
      facts: [
        ['Field', column.path],
        ['Compression', inflated === undefined ? 'uncompressed' : codecName(header)],
      ],
    };
  }

  const pages = arrays.flatMap((column) =>
    header.arrayOf(column).buffers.flatMap((bytes, i) => (bytes.end > bytes.start ? [pageOf(column, bytes, i)] : [])),
  );
  const { length, nullCount } = header.arrayOf(arrays[0]);
  const facts: Facts = [
    ['Values', countText(length)],
    ['Nulls', nullCount < 0 ? 'not counted' : countText(nullCount)],
    ['Compression', codecName(header)],
  ];
  return { facts, pages: await Promise.all(pages) };
}
