// Large binaries that lie outside the pages, which hold a position and a size for each.

import { type Data, type DataType, Field, Struct, Uint64 } from 'apache-arrow';
import { isBytes } from '../../arrow/fields.ts';
import { corrupt } from '../../errors.ts';
import { type Range, totalLength } from '../../io/ranges.ts';
import { writePieces } from '../../io/read-ahead.ts';
import type { SourceReader } from '../../io/reader.ts';
import { checkSize, MAX_PAGE_BYTES } from '../../limits.ts';
import { arrayOf } from './arrays.ts';
import { lengthOf, rangeAt } from './bytes.ts';
import { type Context, type Page, rowsWithin } from './column.ts';
import { misfit } from './decode/values.ts';

export const BLOB_PLACE = new Struct([new Field('position', new Uint64()), new Field('size', new Uint64())]);

export const SAMPLE_ROWS = 64;
const MIN_ROW_BYTES = 1024;

export interface BlobPlace extends Range {
  readonly reader: SourceReader;
}

/** An array without nulls of the bytes at each place. */
export async function readBlobs(type: DataType, places: readonly BlobPlace[], signal?: AbortSignal): Promise<Data> {
  const filled = places.filter(({ start, end }) => end > start);
  if (filled.some(({ reader, end }) => end > reader.size)) throw corrupt('a blob lies outside its file');
  checkSize('a blob', totalLength(filled), MAX_PAGE_BYTES);
  const pieces = await Promise.all(filled.map(({ reader, start, end }) => reader.read(start, end - start, signal)));
  const [offsets, values] = [new Int32Array(places.length + 1), new Uint8Array(totalLength(filled))];
  for (const [i, place] of places.entries()) offsets[i + 1] = offsets[i] + lengthOf(place);
  writePieces(pieces, values, 0);
  return arrayOf(type, places.length, { offsets, values });
}

/** `finish` adds the nulls, which are told by the positions of empty blobs. */
export async function blobPage(
  { reader, signal }: Context,
  type: DataType,
  places: Page,
  numRows: number,
  finish: (blobs: Data, places: readonly Range[]) => Data,
): Promise<Page> {
  if (!isBytes(type)) throw misfit();
  const readPlaces = async (rows: Range): Promise<{ ranges: BlobPlace[]; ends: number[] }> => {
    const { length, children } = await places.read(rows, Infinity);
    const [positions, sizes] = children.map(({ values }) => values);
    let end = 0;
    const ranges = Array.from({ length }, (_, i) => ({ reader, ...rangeAt(Number(positions[i]), Number(sizes[i])) }));
    return { ranges, ends: ranges.map((range) => (end += range.end - range.start)) };
  };
  const sample = (await readPlaces(rangeAt(0, Math.min(numRows, SAMPLE_ROWS)))).ends;
  return {
    rowBytes: Math.max(MIN_ROW_BYTES, sample[sample.length - 1] / sample.length),
    async read(rows, maxBytes) {
      const { ranges, ends } = await readPlaces(rows);
      const count = rowsWithin(ranges.length, maxBytes, (length) => ends[length - 1]);
      const chosen = ranges.slice(0, count);
      return finish(await readBlobs(type, chosen, signal), chosen);
    },
  };
}
