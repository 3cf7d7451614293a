import type { Data } from 'apache-arrow';

/** The offsets of `length` rows of `size` each. */
export function evenOffsets(length: number, size: number): Int32Array {
  const offsets = new Int32Array(length + 1);
  for (let row = 1; row <= length; row++) offsets[row] = row * size;
  return offsets;
}

/** The offsets of an array of lists or maps, also where its lists are of a fixed size. */
export const offsetsOf = ({ valueOffsets, length, stride }: Data): Int32Array =>
  valueOffsets ? valueOffsets.subarray(0, length + 1) : evenOffsets(length, stride);

/** Where a row's items or bytes start, in an array of lists, maps, text or binary. They end where the next row's start. */
export const startOf = ({ valueOffsets, stride }: Data, row: number): number =>
  valueOffsets ? valueOffsets[row] : row * stride;
