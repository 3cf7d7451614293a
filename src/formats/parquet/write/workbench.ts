import { Arena, GrowingBytes } from '../../../kernels/block.ts';
import type * as Exports from '../../../kernels/generated/write.js';
import { wasmLoader } from '../../../kernels/load.ts';
import type { Wasm } from '../../../kernels/wasm.ts';
import type { Codec } from './codecs.ts';

export type WriteWasm = Wasm<typeof Exports>;

export const loadWriteWasm = wasmLoader<typeof Exports>(
  new URL('../../../kernels/generated/write.wasm', import.meta.url),
);

/** The wasm memory that the columns of one file share, as they are encoded one at a time. */
export class Workbench extends Arena<WriteWasm> {
  readonly codec: Codec;
  readonly source = this.block();
  readonly offsets = this.block();
  readonly positions = this.block();
  readonly dense = this.block();
  readonly converted = this.block();
  readonly extremes = this.block();
  readonly page = new GrowingBytes(this.block());
  readonly compressed = this.block();

  constructor(wasm: WriteWasm, codec: Codec) {
    super(wasm);
    this.codec = codec;
  }
}
