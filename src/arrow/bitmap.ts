import type { Data } from 'apache-arrow';

export const getBit = (bits: Uint8Array, index: number): number => (bits[index >>> 3] >>> (index & 7)) & 1;

export const newBitmap = (length: number): Uint8Array => new Uint8Array(Math.ceil(length / 8));

/** The bitmap of rows that are not null, to be read from `data.offset`; undefined if there is no null. */
export function validityOf(data: Data): Uint8Array | undefined {
  return data.nullBitmap?.length && data.nullCount > 0 ? data.nullBitmap : undefined;
}

/** Copies `length` bits into a stretch of `to` that is still zero. Without `from`, the bits are ones. */
export function copyBits(
  from: Uint8Array | undefined,
  start: number,
  to: Uint8Array,
  at: number,
  length: number,
): void {
  for (let done = 0; done < length; ) {
    const source = start + done;
    const target = at + done;
    const count = Math.min(8 - (source & 7), 8 - (target & 7), length - done);
    const byte = from ? from[source >>> 3] >>> (source & 7) : 0xff;
    to[target >>> 3] |= (byte & ((1 << count) - 1)) << (target & 7);
    done += count;
  }
}

/** `length` bits from `start` on, as a bitmap of their own. Without `bits`, they are ones. */
export function sliceBits(bits: Uint8Array | undefined, start: number, length: number): Uint8Array {
  const sliced = newBitmap(length);
  copyBits(bits, start, sliced, 0, length);
  return sliced;
}
