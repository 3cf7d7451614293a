// Memory that is freed at once is used again while it is still mapped. Left to the collector, it goes back to the
// system, and the next batch pays a page fault for every 4 KB.

import type { RecordBatch } from 'apache-arrow';

/** Node 20 has no `transfer`. */
interface Detachable {
  readonly byteLength: number;
  transfer?(length: number): ArrayBuffer;
}

const owned = new WeakMap<RecordBatch, readonly Detachable[]>();

/** Says that nothing but `batch` uses these buffers. Dictionaries are never among them. */
export function markOwned(batch: RecordBatch, buffers: readonly ArrayBuffer[]): RecordBatch {
  owned.set(batch, buffers);
  return batch;
}

/** For a reader that keeps nothing of `batch` but its dictionaries. Its arrays may be empty afterwards. */
export function releaseBatch(batch: RecordBatch): void {
  for (const buffer of owned.get(batch) ?? []) buffer.transfer?.(0);
  owned.delete(batch);
}
