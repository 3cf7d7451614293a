import type { Data } from 'apache-arrow';
import { sliceBits } from '../../../arrow/bitmap.ts';
import type { Range } from '../../../io/ranges.ts';
import type { ReadBuffer } from '../buffers.ts';
import type { Column } from '../columns.ts';
import type { ArrayHeader, BatchHeader } from '../header.ts';
import type { Dictionary } from './dictionary.ts';

/** A batch that arrays are being read from. */
export interface Body {
  readonly header: BatchHeader;
  readonly read: ReadBuffer;
  dictionaryOf(column: Column): Promise<Dictionary>;
  /** Is told of bytes before they are read or allocated, and throws if they are too many. */
  spend(bytes: number): void;
}

/** Some rows of one array, known to lie within it. */
export interface Slice {
  readonly body: Body;
  readonly column: Column;
  readonly array: ArrayHeader;
  readonly start: number;
  readonly length: number;
  /** Reads `rows` of a child. */
  child(column: Column, rows: Range): Promise<Data>;
}

/** A copy of `length` bytes of a buffer, which is therefore aligned and may be given away. */
export async function copyOf(
  { body, array }: Slice,
  buffer: number,
  offset: number,
  length: number,
): Promise<ArrayBuffer> {
  body.spend(length);
  return new Uint8Array(await body.read(array.buffers[buffer], offset, length)).buffer;
}

/** The slice's part of a buffer that has `width` bytes for each row. */
export const rowsOf = (slice: Slice, buffer: number, width: number): Promise<ArrayBuffer> =>
  copyOf(slice, buffer, slice.start * width, slice.length * width);

/** The slice's part of a bitmap, from bit 0. */
export async function bitsOf(slice: Slice, buffer: number): Promise<Uint8Array> {
  const { start, length } = slice;
  const shift = start % 8;
  const stored = new Uint8Array(await copyOf(slice, buffer, (start - shift) / 8, Math.ceil((shift + length) / 8)));
  return shift === 0 ? stored : sliceBits(stored, shift, length);
}

export async function validityOf(slice: Slice): Promise<Uint8Array | undefined> {
  const { nullCount, buffers } = slice.array;
  const mayHaveNulls = nullCount < 0 ? buffers[0].end > buffers[0].start : nullCount > 0;
  return mayHaveNulls ? bitsOf(slice, 0) : undefined;
}

/** Signed integers of `width` bytes as numbers. One too large to be exact stays too large for any check. */
export function numbersOf(buffer: ArrayBuffer, width: number): Int32Array | Float64Array {
  const words = new Int32Array(buffer);
  if (width === 4) return words;
  const numbers = new Float64Array(words.length / 2);
  for (let i = 0; i < numbers.length; i++) numbers[i] = words[2 * i + 1] * 2 ** 32 + (words[2 * i] >>> 0);
  return numbers;
}

export const offsetWidth = ({ column }: Slice): number => (column.storage.startsWith('large') ? 8 : 4);
