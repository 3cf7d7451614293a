// Memory that is given back is used again while it is still mapped. Left to the collector, it goes back to the
// system, and the next batch pays a page fault for every 4 KB.

import type { RecordBatch } from 'apache-arrow';
import type { BufferSupply } from '../io/buffer-supply.ts';

interface Owned {
  readonly buffers: readonly ArrayBuffer[];
  readonly supply: BufferSupply;
}

const owned = new WeakMap<RecordBatch, Owned>();

/** Says that nothing but `batch` uses these buffers. Dictionaries are never among them. */
export function markOwned(batch: RecordBatch, buffers: readonly ArrayBuffer[], supply: BufferSupply): RecordBatch {
  owned.set(batch, { buffers, supply });
  return batch;
}

/** For a reader that keeps nothing of `batch` but its dictionaries. Its arrays may be empty afterwards. */
export function releaseBatch(batch: RecordBatch): void {
  const { buffers = [], supply } = owned.get(batch) ?? {};
  supply?.recycle(buffers);
  owned.delete(batch);
}
