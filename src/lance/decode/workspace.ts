import { Arena, type Block } from '../../kernels/block.ts';
import { checkSize, MAX_PAGE_BYTES } from '../../limits.ts';
import type { LanceWasm } from '../kernels.ts';

/** Bytes in wasm memory. */
export interface Span {
  readonly address: number;
  readonly length: number;
}

/** The wasm memory of one synchronous decode. */
export class Workspace extends Arena {
  readonly wasm: LanceWasm;

  constructor(wasm: LanceWasm) {
    super(wasm);
    this.wasm = wasm;
  }

  /** The address of `size` new bytes, which are not cleared. */
  reserve(size: number): number {
    return new Pile(this).extend(size);
  }

  zeros(size: number): number {
    const address = this.reserve(size);
    this.wasm.bytes.fill(0, address, address + size);
    return address;
  }

  load(bytes: ArrayBufferView): Span {
    return { address: this.block().load(bytes), length: bytes.byteLength };
  }

  /** Valid until the next allocation. */
  view({ address, length }: Span): Uint8Array {
    return this.wasm.bytes.subarray(address, address + length);
  }

  /** Packs one byte for each of `count` slots into a bitmap, or gives undefined if none is zero. */
  validity(flags: number, count: number): Uint8Array | undefined {
    const size = Math.ceil(count / 8);
    const bits = this.reserve(size);
    return this.wasm.kernels.packAtLeast(flags, count, 1, bits) === count ? undefined : this.wasm.copyOut(bits, size);
  }

  /** Copies out `count` + 1 offsets. */
  offsets(address: number, count: number): Int32Array {
    return new Int32Array(this.wasm.copyOut(address, 4 * (count + 1)).buffer);
  }
}

export function withWorkspace<T>(wasm: LanceWasm, work: (space: Workspace) => T): T {
  const space = new Workspace(wasm);
  try {
    return work(space);
  } finally {
    space.release();
  }
}

/** Bytes that are added to at their end. */
export class Pile {
  length = 0;
  readonly #block: Block;

  constructor(space: Workspace) {
    this.#block = space.block();
  }

  get address(): number {
    return this.#block.reserve(this.length, this.length);
  }

  /** Adds `size` bytes, with room for `spare` more, and returns their address. */
  extend(size: number, spare = 0): number {
    const start = this.length;
    checkSize('the decoded data', start + size, MAX_PAGE_BYTES);
    this.length += size;
    return this.#block.reserve(this.length + spare, start) + start;
  }
}
