// Fresh memory takes a page fault for every 4 KB, which costs more than the read that fills it.

const MAX_IDLE_BYTES = 32 * 2 ** 20;
const SMALLEST_BYTES = 256 * 2 ** 10;

const idle: ArrayBuffer[] = [];
let idleBytes = 0;

/** A buffer of at least `length` bytes, with anything in it. */
export function takeBuffer(length: number): ArrayBuffer {
  const size = Math.max(SMALLEST_BYTES, 2 ** Math.ceil(Math.log2(length)));
  const found = idle.findLastIndex((buffer) => buffer.byteLength === size);
  if (found < 0) return new ArrayBuffer(size);
  idleBytes -= size;
  return idle.splice(found, 1)[0];
}

export function returnBuffer(buffer: ArrayBuffer): void {
  idle.push(buffer);
  idleBytes += buffer.byteLength;
  while (idleBytes > MAX_IDLE_BYTES) idleBytes -= idle.shift()?.byteLength ?? 0;
}
