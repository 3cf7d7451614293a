// Large binaries that lie outside the pages, which hold a position and a size for each.

import { type Data, type DataType, Field, Struct, Uint64 } from 'apache-arrow';
import { corrupt } from '../errors.ts';
import type { Range } from '../io/ranges.ts';
import { writePieces } from '../io/read-ahead.ts';
import { checkSize, MAX_PAGE_BYTES } from '../limits.ts';
import { arrayOf, isVariable } from './arrays.ts';
import { rangeAt } from './bytes.ts';
import { type Context, type Page, rowsWithin } from './column.ts';
import { misfit } from './decode/values.ts';

export const BLOB_PLACE = new Struct([new Field('position', new Uint64()), new Field('size', new Uint64())]);

const SAMPLE_ROWS = 64;
const LEAST_ROW_BYTES = 1024;

/** `finish` adds the nulls, which are told by the positions of empty blobs. */
export async function blobPage(
  { reader, signal }: Context,
  type: DataType,
  places: Page,
  numRows: number,
  finish: (blobs: Data, places: readonly Range[]) => Data,
): Promise<Page> {
  if (!isVariable(type)) throw misfit();
  const readPlaces = async (rows: Range): Promise<{ ranges: Range[]; ends: number[] }> => {
    const { length, children } = await places.read(rows, Infinity);
    const [positions, sizes] = children.map(({ values }) => values);
    let end = 0;
    const ranges = Array.from({ length }, (_, i) => rangeAt(Number(positions[i]), Number(sizes[i])));
    return { ranges, ends: ranges.map((range) => (end += range.end - range.start)) };
  };
  const sample = (await readPlaces(rangeAt(0, Math.min(numRows, SAMPLE_ROWS)))).ends;
  return {
    rowBytes: Math.max(LEAST_ROW_BYTES, sample[sample.length - 1] / sample.length),
    async read(rows, maxBytes) {
      const { ranges, ends } = await readPlaces(rows);
      const count = rowsWithin(ranges.length, maxBytes, (length) => ends[length - 1]);
      const chosen = ranges.slice(0, count);
      const filled = chosen.filter(({ start, end }) => end > start);
      if (filled.some(({ end }) => end > reader.size)) throw corrupt('a blob lies outside the file');
      checkSize('a blob', ends[count - 1], MAX_PAGE_BYTES);
      const pieces = await Promise.all(filled.map(({ start, end }) => reader.read(start, end - start, signal)));
      const [offsets, values] = [new Int32Array(count + 1), new Uint8Array(ends[count - 1])];
      offsets.set(ends.slice(0, count), 1);
      writePieces(pieces, values, 0);
      return finish(arrayOf(type, count, { offsets, values }), chosen);
    },
  };
}
