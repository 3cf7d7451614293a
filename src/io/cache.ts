// One cache for all files, so that a folder of thousands stays within the same budget as one file.

const MAX_BYTES = 32 * 2 ** 20;
const MAX_EXTENTS = 512;

interface Extent {
  readonly owner: symbol;
  readonly start: number;
  readonly bytes: Uint8Array;
}

/** Least recently used first. */
const extents = new Set<Extent>();
let heldBytes = 0;

/** What is cached of `owner` from `offset` on, if that is at least `length` bytes. */
export function recall(owner: symbol, offset: number, length: number): Uint8Array | undefined {
  for (const extent of extents) {
    if (extent.owner !== owner || offset < extent.start || offset + length > extent.start + extent.bytes.length)
      continue;
    extents.delete(extent);
    extents.add(extent);
    return extent.bytes.subarray(offset - extent.start);
  }
  return undefined;
}

export function remember(owner: symbol, start: number, bytes: Uint8Array): void {
  if (bytes.length > MAX_BYTES / 2) return;
  extents.add({ owner, start, bytes });
  heldBytes += bytes.length;
  for (const oldest of extents) {
    if (heldBytes <= MAX_BYTES && extents.size <= MAX_EXTENTS) break;
    extents.delete(oldest);
    heldBytes -= oldest.bytes.length;
  }
}
