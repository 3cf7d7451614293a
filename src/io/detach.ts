// Chromium keeps a buffer that a web API has touched until the next full collection, whatever is done to it here.

/** Node 20 has no `transfer`. */
interface Detachable {
  readonly byteLength: number;
  transfer?(length?: number): ArrayBuffer;
}

/** Frees a buffer now. Left to the collector, such buffers pile up to some 64 MB in each thread. */
export function freeBuffer(buffer: Detachable): void {
  if (buffer.byteLength > 0) buffer.transfer?.(0);
}

/** The same memory under a new buffer. Every array of the old one becomes empty. */
export const moveBuffer = (buffer: ArrayBuffer & Detachable): ArrayBuffer =>
  buffer.transfer?.() ?? structuredClone(buffer, { transfer: [buffer] });
