import type { Wasm } from '../../kernels/wasm.ts';

/** Takes bytes out of wasm, to a position that suits any typed array. */
export interface Exit {
  copyOut(address: number, length: number): Uint8Array<ArrayBuffer>;
}

/** From this size on, an ArrayBuffer costs little more than its pages. */
const OWN_BYTES = 128 * 2 ** 10;
const SHARED_BYTES = 768 * 2 ** 10;
const ALIGNMENT = 16;

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

/** The memory of one batch. Its small buffers share ArrayBuffers with each other, but with no other batch. */
export class BatchMemory implements Exit {
  readonly buffers: ArrayBuffer[] = [];
  readonly #wasm: Wasm;
  #expectedBytes = 0;
  #shared = new ArrayBuffer(0);
  #used = 0;

  constructor(wasm: Wasm) {
    this.#wasm = wasm;
  }

  /** Announces a buffer. A wrong guess costs only memory or time. */
  expect(length: number): void {
    if (length < OWN_BYTES) this.#expectedBytes += aligned(length);
  }

  copyOut(address: number, length: number): Uint8Array<ArrayBuffer> {
    if (length >= OWN_BYTES) {
      const own = this.#wasm.copyOut(address, length);
      this.buffers.push(own.buffer);
      return own;
    }
    const room = aligned(length);
    if (this.#used + room > this.#shared.byteLength) {
      this.#shared = new ArrayBuffer(Math.max(room, Math.min(this.#expectedBytes, SHARED_BYTES)));
      this.#used = 0;
      this.buffers.push(this.#shared);
    }
    const bytes = new Uint8Array(this.#shared, this.#used, length);
    bytes.set(this.#wasm.bytes.subarray(address, address + length));
    this.#used += room;
    this.#expectedBytes -= room;
    return bytes;
  }
}

export const int32sOf = ({ buffer, byteOffset, length }: Uint8Array): Int32Array =>
  new Int32Array(buffer, byteOffset, length / 4);
