// A page's values as they are stored: plain, whatever the layout.

import { type Data, DataType } from 'apache-arrow';
import { sliceBits, validityOf } from '../../../arrow/bitmap.ts';
import { isBytes } from '../../../arrow/fields.ts';
import { fixedBytes } from '../arrays.ts';
import { CompressiveEncoding } from '../messages.ts';
import { encode } from '../protobuf.ts';
import { bytesIn } from './entries.ts';

export interface StoredValues {
  /** A `CompressiveEncoding`. */
  readonly encoding: Uint8Array;
  readonly bytes: Uint8Array;
  /** Where values vary in length. */
  readonly offsets?: Int32Array;
  /** Of one value, where they do not. */
  readonly bits: number;
  /** For each layer of a vector that has null items, outermost first. */
  readonly bitmaps: readonly { readonly validity: Uint8Array; readonly items: number }[];
}

export function storeValues(data: Data, packedSizes?: readonly number[]): StoredValues {
  const { type } = data;
  if (isBytes(type)) {
    const encoding = encode(CompressiveEncoding, { variable: { offsets: flat(32) } });
    return { encoding, bytes: data.values, offsets: data.valueOffsets, bits: 0, bitmaps: [] };
  }
  if (DataType.isFixedSizeList(type)) {
    const [inner, validity] = [storeValues(data.children[0]), validityOf(data.children[0])];
    const bitmaps = [...(validity ? [{ validity, items: 1 }] : []), ...inner.bitmaps];
    return {
      encoding: encode(CompressiveEncoding, {
        fixedSizeList: { items: type.listSize, values: inner.encoding, hasValidity: validity !== undefined },
      }),
      bytes: inner.bytes,
      bits: inner.bits * type.listSize,
      bitmaps: bitmaps.map((bitmap) => ({ ...bitmap, items: bitmap.items * type.listSize })),
    };
  }
  const bits = DataType.isBool(type) ? 1 : 8 * (fixedBytes(type) ?? 0);
  const packed =
    packedSizes &&
    encode(CompressiveEncoding, {
      packedStruct: { bitsPerValue: packedSizes.map((size) => 8 * size), values: flat(bits) },
    });
  return { encoding: packed ?? flat(bits), bytes: bytesIn(data.values), bits, bitmaps: [] };
}

/** The bitmaps and then the bytes of the values from `start` to `end`. */
export function valueParts({ bytes, offsets, bits, bitmaps }: StoredValues, start: number, end: number): Uint8Array[] {
  if (offsets) return [bytes.subarray(offsets[start], offsets[end])];
  return [
    ...bitmaps.map(({ validity, items }) => sliceBits(validity, start * items, (end - start) * items)),
    bits === 1 ? sliceBits(bytes, start, end - start) : bytes.subarray((start * bits) / 8, (end * bits) / 8),
  ];
}

/** The length of each of `valueParts`. */
export function valueSizes({ offsets, bits, bitmaps }: StoredValues, start: number, end: number): number[] {
  if (offsets) return [offsets[end] - offsets[start]];
  return [...bitmaps.map(({ items }) => items), bits].map((each) => Math.ceil((each * (end - start)) / 8));
}

/** The encoding of values that are stored as they are. */
export const flat = (bitsPerValue: number): Uint8Array => encode(CompressiveEncoding, { flat: { bitsPerValue } });
