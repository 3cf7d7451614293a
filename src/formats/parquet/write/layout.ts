import type { Schema } from 'apache-arrow';
import { overLimit } from '../../../errors.ts';
import { utf8 } from '../../../io/utf8.ts';
import { countText } from '../../../values/number-text.ts';
import { PageType, PHYSICAL_TYPES } from '../metadata/enums.ts';
import { ColumnIndex, OffsetIndex, type SortingColumn } from '../metadata/structs.ts';
import type { Chunk } from './chunk.ts';
import { PLAIN, RLE, RLE_DICTIONARY } from './page.ts';
import { leafPlans, type Plan } from './plan.ts';
import { keyValues, schemaElements } from './schema.ts';
import { groupSorting } from './sorting.ts';
import { chunkStatistics, pageBounds } from './statistics.ts';
import { type ChunkDetails, type ChunkEntry, Footer, type GroupEntry } from './structs.ts';
import { encodeThrift } from './thrift.ts';

/** Readers trust the statistics of text only in the form "name version number". A test holds it to package.json. */
const CREATED_BY = 'marquetry version 0.1.0';
/** Each is held until the footer is written. */
const MAX_CHUNKS = 1_000_000;

const magic = (): Uint8Array => utf8('PAR1');
const sum = <T>(items: readonly T[], size: (item: T) => number): number =>
  items.reduce((total, item) => total + size(item), 0);

interface Indexed {
  readonly entry: ChunkEntry;
  readonly columnIndex: Uint8Array | undefined;
  readonly offsetIndex: Uint8Array;
}

/** Puts the parts of a file in order, and remembers where each went. */
export class FileLayout {
  readonly #groups: GroupEntry[] = [];
  readonly #chunks: Indexed[] = [];
  readonly #codec: number;
  readonly #sorting: readonly SortingColumn[];
  #position = 0;

  constructor(codec: number, sorting: readonly SortingColumn[]) {
    this.#codec = codec;
    this.#sorting = sorting;
  }

  async *rowGroup(chunks: AsyncIterable<Chunk>, count: number, numRows: number): AsyncGenerator<Uint8Array> {
    if (this.#chunks.length + count > MAX_CHUNKS)
      throw overLimit(
        `the file would have over ${countText(MAX_CHUNKS)} column chunks`,
        'Put more rows in a row group.',
      );
    yield* this.#start();
    const fileOffset = this.#position;
    const columns: ChunkEntry[] = [];
    for await (const chunk of chunks) {
      const indexed = describe(chunk, this.#position, this.#codec);
      this.#chunks.push(indexed);
      columns.push(indexed.entry);
      if (chunk.dictionary) yield this.#place(chunk.dictionary.bytes);
      for (const { bytes } of chunk.pages) yield this.#place(bytes);
    }
    const uncompressedSize = sum(columns, ({ details }) => details.uncompressedSize);
    const compressedSize = this.#position - fileOffset;
    const sorting = groupSorting(this.#sorting, columns);
    this.#groups.push({ columns, numRows, fileOffset, uncompressedSize, compressedSize, sorting });
  }

  /** The page index, which readers expect in one stretch, and the footer. */
  *end(columns: readonly Plan[], { fields, metadata }: Schema): Generator<Uint8Array> {
    yield* this.#start();
    for (const { entry, columnIndex } of this.#chunks) {
      if (!columnIndex) continue;
      entry.columnIndexOffset = this.#position;
      entry.columnIndexLength = columnIndex.length;
      yield this.#place(columnIndex);
    }
    for (const { entry, offsetIndex } of this.#chunks) {
      entry.offsetIndexOffset = this.#position;
      entry.offsetIndexLength = offsetIndex.length;
      yield this.#place(offsetIndex);
    }
    const footer = encodeThrift(Footer, {
      // parquet.thrift asks writers for 1, whatever features the file uses.
      version: 1,
      schema: schemaElements(columns),
      numRows: sum(this.#groups, (group) => group.numRows),
      rowGroups: this.#groups,
      keyValues: keyValues(fields, metadata),
      createdBy: CREATED_BY,
      columnOrders: columns.flatMap(leafPlans).map(() => ({ typeDefined: {} })),
    });
    yield* [footer, new Uint8Array(Uint32Array.of(footer.length).buffer), magic()];
  }

  *#start(): Generator<Uint8Array> {
    if (this.#position === 0) yield this.#place(magic());
  }

  #place(bytes: Uint8Array): Uint8Array {
    this.#position += bytes.length;
    return bytes;
  }
}

function describe(chunk: Chunk, start: number, codec: number): Indexed {
  const { leaf, dictionary, pages } = chunk;
  const dataPageOffset = start + (dictionary?.bytes.length ?? 0);
  let end = dataPageOffset;
  let rows = 0;
  const locations = pages.map((page) => {
    const location = { offset: end, size: page.bytes.length, firstRow: rows };
    end += page.bytes.length;
    rows += page.rows;
    return location;
  });
  const encodingStats = countPages(chunk);
  const details: ChunkDetails = {
    type: PHYSICAL_TYPES.indexOf(leaf.storage.physical),
    encodings: [...new Set([RLE, ...encodingStats.map(({ encoding }) => encoding)])],
    path: [...leaf.path],
    codec,
    numValues: sum(pages, (page) => page.entries),
    uncompressedSize: sum(pages, (page) => page.uncompressedSize) + (dictionary?.uncompressedSize ?? 0),
    compressedSize: end - start,
    dataPageOffset,
    dictionaryPageOffset: dictionary && start,
    statistics: chunkStatistics(leaf.storage.order, pages),
    encodingStats,
  };
  const bounds = pageBounds(leaf.storage.order, pages);
  return {
    entry: { fileOffset: 0, details },
    columnIndex: bounds && encodeThrift(ColumnIndex, bounds),
    offsetIndex: encodeThrift(OffsetIndex, { pages: locations }),
  };
}

function countPages({ dictionary, pages }: Chunk): ChunkDetails['encodingStats'] {
  const indexed = pages.filter((page) => page.encoding === RLE_DICTIONARY).length;
  return [
    { pageType: PageType.dictionary, encoding: PLAIN, count: dictionary ? 1 : 0 },
    { pageType: PageType.data, encoding: RLE_DICTIONARY, count: indexed },
    { pageType: PageType.data, encoding: PLAIN, count: pages.length - indexed },
  ].filter(({ count }) => count > 0);
}
