import type { Wasm } from './wasm.ts';

/** A piece of wasm memory that grows on request. Its address changes when it does. */
export class Block {
  address = 0;
  capacity = 0;
  readonly #wasm: Wasm;
  readonly #growsFast: boolean;

  /** `growsFast` is for an instance that ends with its job, where room that is never written costs nothing. */
  constructor(wasm: Wasm, growsFast = false) {
    this.#wasm = wasm;
    this.#growsFast = growsFast;
  }

  /** Makes room for `size` bytes, of which the first `keep` stay as they are. Returns the address. */
  reserve(size: number, keep = 0): number {
    if (size <= this.capacity && this.address !== 0) return this.address;
    if (keep === 0) this.release();
    // Headroom keeps a run of slightly larger requests from moving the block each time.
    const headroom = this.#growsFast ? Math.min(31 * size, 2 ** 27) : Math.min(size / (keep > 0 ? 2 : 8), 2 ** 25);
    const capacity = size + Math.floor(headroom);
    const address = this.#wasm.alloc(capacity);
    if (keep > 0) this.#wasm.bytes.copyWithin(address, this.address, this.address + keep);
    this.release();
    this.address = address;
    this.capacity = capacity;
    return address;
  }

  /** Replaces the contents with a copy of `source`. Returns the address. */
  load(source: ArrayBufferView): number {
    const address = this.reserve(source.byteLength);
    this.#wasm.bytes.set(new Uint8Array(source.buffer, source.byteOffset, source.byteLength), address);
    return address;
  }

  release(): void {
    if (this.address !== 0) this.#wasm.free(this.address);
    this.address = 0;
    this.capacity = 0;
  }
}

/** The blocks of one job, so that a single `release` in a `finally` frees them all. */
export class Arena<W extends Wasm = Wasm> {
  readonly wasm: W;
  readonly #blocks: Block[] = [];

  constructor(wasm: W) {
    this.wasm = wasm;
  }

  /** A new block, which takes no memory until it is reserved. */
  block(): Block {
    const block = new Block(this.wasm);
    this.#blocks.push(block);
    return block;
  }

  release(): void {
    for (const block of this.#blocks) block.release();
  }

  /** Runs synchronous `work`, and frees all that it allocated here. */
  use<T>(work: (arena: this) => T): T {
    try {
      return work(this);
    } finally {
      this.release();
    }
  }
}

/** Bytes in wasm memory. */
export interface WasmBytes {
  readonly address: number;
  readonly length: number;
}

/** A block that is filled from its start. */
export class GrowingBytes implements WasmBytes {
  length = 0;
  readonly #block: Block;
  readonly #checkLength: ((length: number) => void) | undefined;

  /** `checkLength` throws if the bytes may not grow so long. */
  constructor(block: Block, checkLength?: (length: number) => void) {
    this.#block = block;
    this.#checkLength = checkLength;
  }

  get address(): number {
    return this.room(0) - this.length;
  }

  /** Makes room for `size` more bytes, and returns where they go. */
  room(size: number): number {
    return this.#block.reserve(this.length + size, this.length) + this.length;
  }

  /** Counts `size` more bytes as written, with room for `spare` after them, and returns their address. */
  extend(size: number, spare = 0): number {
    this.#checkLength?.(this.length + size);
    const address = this.room(size + spare);
    this.length += size;
    return address;
  }
}
