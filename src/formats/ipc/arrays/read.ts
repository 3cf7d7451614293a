import type { Data, DataType, FixedSizeList } from 'apache-arrow';
import { type ArrayParts, makeArray } from '../../../arrow/array.ts';
import { nullsOf } from '../../../arrow/nulls.ts';
import { corrupt } from '../../../errors.ts';
import type { Range } from '../../../io/ranges.ts';
import type { Column } from '../columns.ts';
import { readIndices } from './dictionary.ts';
import { readListView, readRuns, readUnion } from './indirect.ts';
import { type Body, bitsOf, copyOf, numbersOf, offsetWidth, rowsOf, type Slice, validityOf } from './slice.ts';
import { readViews } from './views.ts';

/** A compact copy of some rows of a column, with every offset and index in it checked. */
export async function readArray(body: Body, column: Column, { start, end }: Range): Promise<Data> {
  const { type } = column.field;
  const length = end - start;
  if (length === 0) return nullsOf(type, 0);
  const array = body.header.arrayOf(column);
  if (end > array.length) throw corrupt('an array refers to more items than its child has');
  // Rows that take no bytes still take time.
  body.spend(length / 2);
  const slice: Slice = { body, column, array, start, length, child: (child, rows) => readArray(body, child, rows) };
  switch (column.storage) {
    case 'null':
      return makeArray({ type, length, nullCount: length });
    case 'sparse union':
    case 'dense union':
      return readUnion(slice);
    case 'run-end encoded':
      return readRuns(slice);
    case 'dictionary':
      return readIndices(slice);
    default: {
      const pending = validityOf(slice);
      const [validity, { offsets, values, children }] = await Promise.all([pending, readContents(slice, pending)]);
      return makeArray({ type, length, validity, offsets, values, children });
    }
  }
}

/** All of an array but its validity. */
export type Contents = Pick<ArrayParts<DataType>, 'offsets' | 'values' | 'children'>;

async function readContents(slice: Slice, validity: Promise<Uint8Array | undefined>): Promise<Contents> {
  const { column, start, length } = slice;
  const { type } = column.field;
  const childrenAt = (rows: Range): Promise<Data[]> =>
    Promise.all(column.children.map((child) => slice.child(child, rows)));
  switch (column.storage) {
    case 'bits':
      return { values: await bitsOf(slice, 1) };
    case 'bytes':
    case 'large bytes': {
      const [offsets, span] = await readOffsets(slice);
      return { offsets, values: new Uint8Array(await copyOf(slice, 2, span.start, span.end - span.start)) };
    }
    case 'views':
      return readViews(slice, validity);
    case 'list':
    case 'large list': {
      const [offsets, span] = await readOffsets(slice);
      return { offsets, children: await childrenAt(span) };
    }
    case 'list view':
    case 'large list view':
      return readListView(slice, validity);
    case 'fixed-size list': {
      const { listSize } = type as FixedSizeList;
      return { children: await childrenAt({ start: start * listSize, end: (start + length) * listSize }) };
    }
    case 'struct':
      return { children: await childrenAt({ start, end: start + length }) };
    default: {
      const width = type.ArrayType.BYTES_PER_ELEMENT * makeArray({ type, length: 0 }).stride;
      return { values: new type.ArrayType(await rowsOf(slice, 1, width)) };
    }
  }
}

/** Offsets from 0, and the bytes or items that they span. A span too long for them is too long for any budget. */
async function readOffsets(slice: Slice): Promise<[Int32Array, Range]> {
  const { start, length } = slice;
  const width = offsetWidth(slice);
  const stored = numbersOf(await copyOf(slice, 1, start * width, (length + 1) * width), width);
  const span = { start: stored[0], end: stored[length] };
  const offsets = stored instanceof Int32Array ? stored : new Int32Array(length + 1);
  let previous = 0;
  for (let row = 0; row <= length; row++) {
    const offset = stored[row];
    if (offset < previous) throw corrupt('the offsets are out of order');
    offsets[row] = offset - span.start;
    previous = offset;
  }
  return [offsets, span];
}
