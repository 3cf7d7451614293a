import { freeBuffer, moveBuffer } from './detach.ts';
import { canPrefault, prefault } from './prefault.ts';

/** Below this, a scan is over before the helper has started. */
const WORTHWHILE_BYTES = 24 * 2 ** 20;
const MAX_STOCK_BYTES = 24 * 2 ** 20;
/** Smaller buffers come from memory that is mapped already. */
const MIN_BYTES = 32 * 2 ** 10;
/** What makes a message worth its cost. */
const ORDER_BYTES = 3 * 2 ** 20;
/** How much larger than needed a buffer may be. */
const MAX_EXCESS = 1.25;

const sumOf = (sizes: readonly number[]): number => sizes.reduce((sum, size) => sum + size, 0);

/** Batches of strings differ a little in size. Those of numbers mostly fill a power of two, and do not. */
const withHeadroom = (size: number): number => ((size & (size - 1)) === 0 ? size : Math.ceil(size * 1.04));

/**
 * The buffers for the batches of one scan. The next batch is taken to be like the last, so each buffer that goes out
 * and does not come back is replaced ahead of time.
 */
export class BufferSupply {
  /** Oldest first. */
  readonly #stock: ArrayBuffer[] = [];
  #stockBytes = 0;
  #wanted: number[] = [];
  #orderedBytes = 0;
  #isWorthwhile = false;
  #isRecycled = false;
  #isClosed = false;

  /** A buffer of at least `size` bytes, with anything in it. */
  take(size: number): ArrayBuffer {
    if (size < MIN_BYTES) return new ArrayBuffer(size);
    const found = this.#stock.findIndex(({ byteLength }) => byteLength >= size && byteLength <= size * MAX_EXCESS);
    const roomy = withHeadroom(size);
    this.#wanted.push(roomy);
    if (found >= 0) return this.#remove(found);
    // The stock was too small, or came too late.
    this.#wanted.push(roomy);
    return new ArrayBuffer(this.#isRecycled ? roomy : size);
  }

  /** Takes back buffers that nothing uses any more. Their arrays become empty, so that a mistake cannot pass. */
  recycle(buffers: readonly ArrayBuffer[]): void {
    this.#isRecycled = true;
    this.#add(buffers.filter(({ byteLength }) => byteLength >= MIN_BYTES).map(moveBuffer));
  }

  /** To be called between batches, with about how much the scan has yet to give. */
  restock(bytesToCome: number): void {
    this.#isWorthwhile ||= bytesToCome >= WORTHWHILE_BYTES;
    if (this.#isRecycled || !this.#isWorthwhile || !canPrefault()) this.#wanted = [];
    if (sumOf(this.#wanted) < ORDER_BYTES) return;
    let room = Math.min(MAX_STOCK_BYTES, bytesToCome - this.#stockBytes) - this.#orderedBytes;
    const sizes: number[] = [];
    for (const size of this.#wanted.splice(0)) {
      if (size > room) continue;
      sizes.push(size);
      room -= size;
    }
    if (sizes.length > 0) void this.#order(sizes);
  }

  /** Batches may outlive their scan, and must not keep its stock. */
  close(): void {
    this.#isClosed = true;
    this.#add([]);
  }

  async #order(sizes: readonly number[]): Promise<void> {
    this.#orderedBytes += sumOf(sizes);
    this.#add(await prefault(sizes));
    this.#orderedBytes -= sumOf(sizes);
  }

  #add(buffers: readonly ArrayBuffer[]): void {
    for (const buffer of buffers) {
      this.#stock.push(buffer);
      this.#stockBytes += buffer.byteLength;
    }
    while (this.#stockBytes > (this.#isClosed ? 0 : MAX_STOCK_BYTES)) freeBuffer(this.#remove(0));
  }

  #remove(index: number): ArrayBuffer {
    const [buffer] = this.#stock.splice(index, 1);
    this.#stockBytes -= buffer.byteLength;
    return buffer;
  }
}
