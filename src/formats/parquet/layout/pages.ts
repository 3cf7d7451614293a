import { corrupt, DataError } from '../../../errors.ts';
import { yieldToEventLoop } from '../../../io/event-loop.ts';
import { joinPieces, ReadAhead } from '../../../io/read-ahead.ts';
import type { SourceReader } from '../../../io/reader.ts';
import { factsOf, type PageLayout, ratioText } from '../../../table/layout.ts';
import { countText } from '../../../values/number-text.ts';
import type { Chunk } from '../chunk.ts';
import type { ParquetFile } from '../file.ts';
import { ColumnIndex, Statistics } from '../metadata/structs.ts';
import { entriesOf, type PageInfo, readPageInfo } from '../pages/header.ts';
import type { Leaf } from '../schema/nodes.ts';
import { ThriftReader } from '../thrift/reader.ts';
import { struct, type ValueOf } from '../thrift/types.ts';
import { type Trust, trustOf } from '../zone-maps/trust.ts';
import { boundText } from './bound-text.ts';
import { encodingName } from './names.ts';

/** By `PageType`. */
const KINDS = ['data', 'index', 'dictionary', 'data v2'];

// The statistics in a page's header, which a scan skips.
const HeaderBounds = struct(
  {},
  { data: [5, struct({}, { bounds: [5, Statistics] })], dataV2: [8, struct({}, { bounds: [8, Statistics] })] },
);
type Bounds = ValueOf<typeof Statistics>;

/** Walks the headers of a chunk's pages. Their bodies are read only where that is cheaper than skipping them. */
export async function* pagesOf(
  file: ParquetFile,
  chunk: Chunk,
  leaf: Leaf,
  signal?: AbortSignal,
): AsyncGenerator<PageLayout> {
  const { reader } = file;
  const trust = trustOf(file, leaf, chunk.meta);
  const index = await columnIndexOf(reader, chunk, signal);
  const bytes = new ReadAhead(reader, reader.cost.fullRead, signal);
  const end = Math.min(chunk.bytes.end, reader.size);
  let dataPages = 0;
  for (let offset = chunk.bytes.start; offset < chunk.bytes.end; ) {
    await yieldToEventLoop(signal);
    const page = await readPageInfo(bytes, offset, end, reader.size);
    if (page.end > reader.size) throw corrupt('the page runs past the end of the file');
    const header = joinPieces(await bytes.read(offset, page.bodyOffset - offset));
    const { data, dataV2 } = new ThriftReader(header, 'the page header').read(HeaderBounds);
    const indexed = entriesOf(page.header) === undefined ? undefined : boundsIn(index, dataPages++);
    yield pageLayout(page, leaf, indexed ?? (data ?? dataV2)?.bounds ?? {}, trust);
    bytes.expect(page.end - offset <= reader.cost.gap ? [{ start: page.end, end }] : []);
    offset = page.end;
  }
}

/** A damaged index takes nothing from the pages themselves. */
async function columnIndexOf(
  reader: SourceReader,
  { columnIndex }: Chunk,
  signal?: AbortSignal,
): Promise<ColumnIndex | undefined> {
  if (!columnIndex) return undefined;
  try {
    const bytes = await reader.read(columnIndex.start, columnIndex.end - columnIndex.start, signal);
    return new ThriftReader(bytes, 'the page index').read(ColumnIndex);
  } catch (error) {
    if (error instanceof DataError && error.code === 'corrupt') return undefined;
    throw error;
  }
}

function boundsIn(index: ColumnIndex | undefined, page: number): Bounds | undefined {
  if (!index || page >= index.nullPages.length) return undefined;
  const nullCount = index.nullCounts?.[page];
  return index.nullPages[page] ? { nullCount } : { min: index.minValues[page], max: index.maxValues[page], nullCount };
}

function pageLayout(
  { header, offset, bodyOffset, end }: PageInfo,
  leaf: Leaf,
  bounds: Bounds,
  trust: Trust,
): PageLayout {
  const { type, data, dataV2, dictionary, uncompressedSize, compressedSize, crc } = header;
  const details = data ?? dataV2 ?? dictionary;
  return {
    kind: KINDS[type] ?? `type ${type}`,
    encoding: details ? encodingName(details.encoding) : '',
    bytes: { start: offset, end },
    rawBytes: bodyOffset - offset + uncompressedSize,
    values: details?.numValues,
    facts: factsOf({
      Ratio: ratioText(uncompressedSize, compressedSize),
      Rows: countText(dataV2?.numRows),
      Nulls: trust.nullCount && countText(dataV2?.numNulls ?? bounds.nullCount),
      Min: trust.bounds && boundText(leaf, bounds.minValue ?? bounds.min),
      Max: trust.bounds && boundText(leaf, bounds.maxValue ?? bounds.max),
      Compressed: dataV2?.isCompressed === false && 'no',
      Checksum: crc !== undefined && (crc >>> 0).toString(16).padStart(8, '0'),
    }),
  };
}
