import { Arena, GrowingBytes, type WasmBytes } from '../../../kernels/block.ts';
import { checkSize, MAX_PAGE_BYTES } from '../../../limits.ts';
import type { LanceWasm } from '../kernels.ts';

/** The wasm memory of one synchronous decode. */
export class Workspace extends Arena<LanceWasm> {
  growing(): GrowingBytes {
    return new GrowingBytes(this.block(), (length) => checkSize('the decoded data', length, MAX_PAGE_BYTES));
  }

  /** The address of `size` new bytes, which are not cleared. */
  reserve(size: number): number {
    return this.growing().extend(size);
  }

  zeros(size: number): number {
    const address = this.reserve(size);
    this.wasm.bytes.fill(0, address, address + size);
    return address;
  }

  load(bytes: ArrayBufferView): WasmBytes {
    return { address: this.block().load(bytes), length: bytes.byteLength };
  }

  /** Valid until the next allocation. */
  view({ address, length }: WasmBytes): Uint8Array {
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
