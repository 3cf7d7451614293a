/** Orders `bytes[start..end]` against `other` by unsigned bytes, as Variant orders keys and Parquet text. */
export function compareSlice(bytes: Uint8Array, start: number, end: number, other: Uint8Array): number {
  const shared = Math.min(end - start, other.length);
  for (let i = 0; i < shared; i++) if (bytes[start + i] !== other[i]) return bytes[start + i] - other[i];
  return end - start - other.length;
}

export const compareBytes = (a: Uint8Array, b: Uint8Array): number => compareSlice(a, 0, a.length, b);
