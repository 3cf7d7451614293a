import { Arena, type Block } from '../../kernels/block.ts';
import type { ParquetWasm } from './kernels.ts';

/** Values are decoded this many at a time, so that what is in between stays in the processor's cache. */
export const STEP = 8192;

/** The wasm memory of one scan. Its columns decode one at a time, so they share the scratch blocks. */
export class Workspace extends Arena<ParquetWasm> {
  /** Each is valid only until the next await or the next decoder's turn. */
  readonly scratch: Readonly<Record<'compressed' | 'first' | 'second' | 'skipped' | 'bitmap', Block>>;

  constructor(wasm: ParquetWasm, scratch?: Workspace['scratch']) {
    super(wasm);
    this.scratch = scratch ?? {
      compressed: this.block(),
      first: this.block(),
      second: this.block(),
      skipped: this.block(),
      bitmap: this.block(),
    };
  }

  /** Shares the scratch blocks, but has other blocks of its own, which this workspace does not release. */
  branch(): Workspace {
    return new Workspace(this.wasm, this.scratch);
  }
}

/** Calls `step` with parts of `count` that are each at most STEP. */
export function inSteps(count: number, step: (count: number) => void): void {
  for (let left = count; left > 0; left -= STEP) step(Math.min(left, STEP));
}
