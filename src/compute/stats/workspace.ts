import type { Data } from 'apache-arrow';
import { validityOf } from '../../arrow/bitmap.ts';
import { Arena, type Block } from '../../kernels/block.ts';
import type * as Exports from '../../kernels/generated/stats.js';
import { wasmLoader } from '../../kernels/load.ts';
import type { Wasm } from '../../kernels/wasm.ts';

export type StatsWasm = Wasm<typeof Exports>;

export const loadStatsWasm = wasmLoader<typeof Exports>(new URL('../../kernels/generated/stats.wasm', import.meta.url));

/** Values on their way into a summary, as addresses: an 8-byte key and an f64 weight for each. */
export interface Run {
  readonly count: number;
  readonly keys: number;
  readonly weights: number;
  /** Where the keys are hashes, what they are hashes of. */
  readonly spans?: number;
}

/** The wasm memory of one profiler. Its columns take turns with the scratch blocks. */
export class Workspace extends Arena<StatsWasm> {
  readonly scratch: Record<'values' | 'offsets' | 'bits' | 'weights' | 'keys' | 'spans' | 'derived' | 'out', Block>;

  constructor(wasm: StatsWasm) {
    super(wasm);
    const [values, offsets, bits, weights, keys, spans, derived, out] = Array.from({ length: 8 }, () => this.block());
    this.scratch = { values, offsets, bits, weights, keys, spans, derived, out };
  }

  /** Copies in the bytes that hold the bits of `data`'s rows. The first is bit `data.offset % 8`. */
  loadBits(bits: Uint8Array, { offset, length }: Data): number {
    return this.scratch.bits.load(bits.subarray(offset >> 3, (offset + length + 7) >> 3));
  }

  /** A weight for each row of `data`: 0 for a null, else 1, or its u32 at `counts`. */
  weigh(data: Data, counts?: number): number {
    const { kernels } = this.wasm;
    const weights = this.scratch.weights.reserve(8 * data.length);
    if (counts) kernels.weighCounts(counts, data.length, weights);
    else kernels.weighAll(data.length, weights);
    const validity = validityOf(data);
    if (validity) kernels.dropNulls(this.loadBits(validity, data), data.offset % 8, data.length, weights);
    return weights;
  }

  /** Copies in the values of a fixed-width array. */
  loadValues({ values, length }: Data, width: number): number {
    return this.scratch.values.load(new Uint8Array(values.buffer, values.byteOffset, length * width));
  }

  /** A view that lasts until the next allocation. */
  floats(address: number, count: number): Float64Array {
    return new Float64Array(this.wasm.bytes.buffer, address, count);
  }

  /** A view that lasts until the next allocation. */
  words(address: number, count: number): Uint32Array {
    return new Uint32Array(this.wasm.bytes.buffer, address, count);
  }
}
