import { Arena, type Block } from '../../kernels/block.ts';
import type * as Exports from '../../kernels/generated/write.js';
import { wasmLoader } from '../../kernels/load.ts';
import type { Wasm } from '../../kernels/wasm.ts';

export type WriteWasm = Wasm<typeof Exports>;

export const loadWriteWasm = wasmLoader<typeof Exports>(new URL('../../kernels/generated/write.wasm', import.meta.url));

/** The wasm memory that the columns of one file share, as they are encoded one at a time. */
export class Workbench extends Arena {
  readonly wasm: WriteWasm;
  readonly source: Block;
  readonly offsets: Block;
  readonly positions: Block;
  readonly dense: Block;
  readonly converted: Block;
  readonly extremes: Block;
  readonly page: GrowingBytes;
  readonly compressed: Block;

  constructor(wasm: WriteWasm) {
    super(wasm);
    this.wasm = wasm;
    this.source = this.block();
    this.offsets = this.block();
    this.positions = this.block();
    this.dense = this.block();
    this.converted = this.block();
    this.extremes = this.block();
    this.page = new GrowingBytes(this.block());
    this.compressed = this.block();
  }
}

/** A block that is filled from its start. */
export class GrowingBytes {
  length = 0;
  readonly #block: Block;

  constructor(block: Block) {
    this.#block = block;
  }

  get address(): number {
    return this.#block.address;
  }

  /** Makes room for `size` more bytes, and returns where they go. */
  room(size: number): number {
    return this.#block.reserve(this.length + size, this.length) + this.length;
  }

  /** As `room`, and counts them as written. */
  extend(size: number): number {
    const address = this.room(size);
    this.length += size;
    return address;
  }
}
