import { locating } from '../../../errors.ts';
import { type ColumnLayout, type Facts, factsOf, type Layout, ratioText } from '../../../table/layout.ts';
import { sizeText } from '../../../values/bytes-text.ts';
import { countText } from '../../../values/number-text.ts';
import type { Group, ParquetFile } from '../file.ts';
import { leavesOf } from '../schema/nodes.ts';
import { chunkLayout } from './chunk.ts';
import { type ChunkSummary, type FooterSummary, summarizeChunks } from './chunk-summary.ts';
import { diagnosticsOf } from './diagnostics.ts';
import { findOverlaps } from './overlap.ts';
import { storedSchema, storedType } from './stored-schema.ts';

/** The summary needs only the footer. A chunk's pages are read when it is asked for. */
export async function layoutOf(file: ParquetFile, signal?: AbortSignal): Promise<Layout> {
  const { reader, groups } = file;
  const leaves = file.nodes.flatMap(leavesOf).sort((a, b) => a.column - b.column);
  const parents = new Map(
    file.nodes.flatMap((node) =>
      node.kind === 'leaf' ? [] : leavesOf(node).map((leaf) => [leaf, node.field.name] as const),
    ),
  );
  return locating(reader.name, async () => {
    const summary = await summarizeChunks(file, leaves, signal);
    const overlaps = await findOverlaps(file, signal);
    const trailer = await reader.read(reader.size - 8, 4, signal);
    const footerBytes = new DataView(trailer.buffer, trailer.byteOffset).getUint32(0, true);
    return {
      summary: {
        format: 'Parquet',
        facts: fileFacts(file, summary, footerBytes),
        diagnostics: diagnosticsOf(file, summary, overlaps, footerBytes),
        metadata: file.metadata.keyValues?.map(({ key, value = '' }) => [key, value]) ?? [],
        schema: storedSchema(file.metadata.schema),
        columns: summary.columns.map((column) => ({
          ...columnLayout(column, groups.length),
          parent: parents.get(column.leaf),
        })),
        groupNoun: 'row group',
        groups: groups.map(({ index, stored }) => ({ label: String(index), rows: stored.numRows })),
        chunkBytes: summary.chunkBytes,
      },
      chunk: (group, column, signal) => chunkLayout(file, groups[group], leaves[column], signal),
    };
  });
}

function fileFacts({ reader, metadata, groups }: ParquetFile, { columns }: FooterSummary, footerBytes: number): Facts {
  const total = (part: (column: ChunkSummary) => number): number => columns.reduce((sum, each) => sum + part(each), 0);
  const [bytes, rawBytes] = [total(({ bytes }) => bytes), total(({ rawBytes }) => rawBytes)];
  const [indexBytes, bloomBytes] = [total(({ indexBytes }) => indexBytes), total(({ bloomBytes }) => bloomBytes)];
  return factsOf({
    Writer: metadata.createdBy,
    Rows: countText(groups.at(-1)?.rows.end ?? 0),
    'Row groups': countText(groups.length),
    'Sorted by': sortText(groups, columns),
    'Stored columns': countText(columns.length),
    Size: sizeText(reader.size),
    Pages: sizeText(bytes),
    Uncompressed: sizeText(rawBytes),
    Ratio: ratioText(rawBytes, bytes),
    Codec: [...new Set(columns.flatMap(({ codecs }) => [...codecs]))].join(', '),
    'Page indexes': indexBytes > 0 && sizeText(indexBytes),
    'Bloom filters': bloomBytes > 0 && sizeText(bloomBytes),
    Footer: sizeText(footerBytes),
  });
}

/** The order that every row group says it has. */
function sortText(groups: readonly Group[], columns: readonly ChunkSummary[]): string {
  const texts = groups.map(({ stored: { sorting = [] } }) =>
    sorting
      .map(({ column = -1, isDescending }) => (columns[column]?.leaf.path ?? '?') + (isDescending ? ' desc' : ''))
      .join(', '),
  );
  return new Set(texts).size === 1 ? texts[0] : '';
}

function columnLayout(
  { leaf, bytes, rawBytes, codecs, encodings, chunksWith }: ChunkSummary,
  groups: number,
): ColumnLayout {
  const share = (chunks: number): string =>
    chunks === 0 ? 'no' : chunks === groups ? 'yes' : `in ${countText(chunks)} of ${countText(groups)} row groups`;
  const facts = factsOf({
    Type: storedType(leaf.element),
    Codec: [...codecs].join(', '),
    Encodings: [...encodings].join(', '),
    Ratio: ratioText(rawBytes, bytes),
    Statistics: share(chunksWith.statistics),
    Dictionary: share(chunksWith.dictionary),
    'Column index': share(chunksWith.columnIndex),
    'Offset index': share(chunksWith.offsetIndex),
    'Bloom filter': share(chunksWith.bloomFilter),
  });
  return { path: leaf.path, bytes, rawBytes, facts };
}
