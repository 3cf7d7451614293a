import { type Arena, type Block, GrowingBytes } from '../../../kernels/block.ts';
import { sliceValues, type Values } from './values.ts';
import type { WriteWasm } from './workbench.ts';

/** Room is made for this many new entries at a time. */
const STEP = 1024;

/** The distinct values of a column chunk, in order of first use. */
export class DictionaryBuilder {
  entries = 0;
  /** The body of the dictionary page. */
  readonly plain: GrowingBytes;
  readonly #wasm: WriteWasm;
  readonly #starts: Block;
  readonly #table: Block;
  #bits = 0;

  constructor(wasm: WriteWasm, arena: Arena) {
    this.#wasm = wasm;
    this.plain = new GrowingBytes(arena.block());
    this.#starts = arena.block();
    this.#table = arena.block();
    this.#starts.load(Int32Array.of(0));
  }

  /** Appends each value's index, as a u32, to `indices`. */
  encode(values: Values, indices: GrowingBytes): void {
    const { kernels } = this.#wasm;
    for (let done = 0; done < values.count; done += STEP) {
      const { address, count, width } = sliceValues(values, done, Math.min(STEP, values.count - done));
      this.plain.room(kernels.plainBytes(address, count, width));
      const plain = this.plain.address;
      const starts = this.#starts.reserve(4 * (this.entries + count + 1), 4 * (this.entries + 1));
      // A table that is at most a quarter full seldom needs a second probe.
      if (4 * this.entries + 2 * count > 2 ** this.#bits) {
        this.#bits = 32 - Math.clz32(4 * this.entries + 2 * count);
        kernels.rehash(width, plain, starts, this.entries, this.#table.reserve(4 * 2 ** this.#bits), this.#bits);
      }
      const out = indices.extend(4 * count);
      const table = this.#table.address;
      this.entries = kernels.intern(address, count, width, plain, starts, this.entries, table, this.#bits, out);
      this.plain.length = this.#wasm.view.getUint32(starts + 4 * this.entries, true);
    }
  }

  /** Appends the values that `indices` stand for to `out`, in the PLAIN encoding. */
  decode(indices: GrowingBytes, out: GrowingBytes): void {
    const write = (to: number): number =>
      this.#wasm.kernels.writeEntries(
        indices.address,
        indices.length / 4,
        this.plain.address,
        this.#starts.address,
        to,
      );
    write(out.extend(write(0)));
  }
}
