import { located } from '../../errors.ts';
import { type ColumnLayout, countText, type Facts, factsOf, type Layout, ratioText } from '../../table/layout.ts';
import { sizeText } from '../../values/bytes-text.ts';
import type { ParquetFile } from '../file.ts';
import { leavesOf } from '../schema/nodes.ts';
import { chunkLayout } from './chunk.ts';
import { findingsOf } from './findings.ts';
import { storedSchema, storedType } from './stored-schema.ts';
import { type ColumnSurvey, type Survey, surveyChunks } from './survey.ts';

/** The summary needs only the footer. A chunk's pages are read when it is asked for. */
export async function layoutOf(file: ParquetFile, signal?: AbortSignal): Promise<Layout> {
  const { reader, groups } = file;
  const leaves = file.nodes.flatMap(leavesOf).sort((a, b) => a.column - b.column);
  try {
    const survey = await surveyChunks(file, leaves, signal);
    const trailer = await reader.read(reader.size - 8, 4, signal);
    const footerBytes = new DataView(trailer.buffer, trailer.byteOffset).getUint32(0, true);
    return {
      summary: {
        format: 'Parquet',
        facts: fileFacts(file, survey, footerBytes),
        findings: findingsOf(file, survey, footerBytes),
        metadata: file.metadata.keyValues?.map(({ key, value = '' }) => [key, value]) ?? [],
        schema: storedSchema(file.metadata.schema),
        columns: survey.columns.map((column) => columnLayout(column, groups.length)),
        groupNoun: 'row group',
        groups: groups.map(({ index, stored }) => ({ label: String(index), rows: stored.numRows })),
        chunkBytes: survey.chunkBytes,
      },
      chunk: (group, column, signal) => chunkLayout(file, groups[group], leaves[column], signal),
    };
  } catch (error) {
    throw located(error, reader.name);
  }
}

function fileFacts({ reader, metadata, groups }: ParquetFile, { columns }: Survey, footerBytes: number): Facts {
  const total = (part: (column: ColumnSurvey) => number): number => columns.reduce((sum, each) => sum + part(each), 0);
  const [bytes, rawBytes] = [total(({ bytes }) => bytes), total(({ rawBytes }) => rawBytes)];
  const [indexBytes, bloomBytes] = [total(({ indexBytes }) => indexBytes), total(({ bloomBytes }) => bloomBytes)];
  return factsOf({
    Writer: metadata.createdBy,
    Rows: countText(groups.at(-1)?.rows.end ?? 0),
    'Row groups': countText(groups.length),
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

function columnLayout(
  { leaf, bytes, rawBytes, codecs, encodings, chunksWith }: ColumnSurvey,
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
