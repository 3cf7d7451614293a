import { type EncodedKeys, viewKeys } from '../keys/encode.ts';
import { KeyList } from '../keys/key-list.ts';
import type { ComputeWasm, Frame } from '../vector/frame.ts';
import { identityIndices } from '../vector/selected-vector.ts';

/** The first few in order of all the keys that are offered, without holding the rest. */
export class TopK {
  readonly #wanted: number;
  readonly #memoryLimit: number;
  readonly #signal: AbortSignal | undefined;
  readonly #wasm: ComputeWasm;
  #keys: KeyList;
  #positions: number[] = [];
  #offered = 0;
  /** Whether the first `#wanted` keys are in order, so that the last of them is the one to beat. */
  #hasCutoff = false;
  #hasGivenUp = false;

  /** It gives up once the keys take more than `memoryLimit`. */
  constructor(wasm: ComputeWasm, wanted: number, memoryLimit: number, signal?: AbortSignal) {
    this.#wasm = wasm;
    this.#keys = new KeyList(wasm);
    this.#wanted = wanted;
    this.#memoryLimit = memoryLimit;
    this.#signal = signal;
  }

  /** To be called after each `offer`. */
  async makeRoom(): Promise<void> {
    if (this.#keys.count >= 2 * this.#wanted) await this.settle();
    if (4 * this.#keys.wordCount <= this.#memoryLimit) return;
    this.#hasGivenUp = true;
    this.#keys.release();
    this.#keys = new KeyList(this.#wasm);
  }

  offer(frame: Frame, encoded: EncodedKeys): void {
    if (this.#hasGivenUp) return;
    const rows = this.#hasCutoff ? this.#rowsBelowCutoff(frame, encoded) : identityIndices(frame.length);
    const keys = viewKeys(frame, encoded);
    for (const row of rows) {
      this.#keys.append(keys, row, row + 1);
      this.#positions.push(this.#offered + row);
    }
    this.#offered += frame.length;
  }

  #rowsBelowCutoff(frame: Frame, { words, offsets }: EncodedKeys): Int32Array {
    const held = this.#keys;
    const [cutoff, rows] = [
      frame.load(held.words.subarray(held.offsets[this.#wanted - 1], held.offsets[this.#wanted])),
      frame.slots(4),
    ];
    const count = frame.kernels.keysBelow(words, offsets, frame.length, cutoff, rows);
    return new Int32Array(frame.wasm.copyOut(rows, 4 * count).buffer);
  }

  /** Where the first few were among the keys offered, in order, unless it has given up. */
  async settle(): Promise<readonly number[] | undefined> {
    if (this.#hasGivenUp) return undefined;
    const order = (await this.#keys.order(this.#signal)).subarray(0, this.#wanted);
    const kept = new KeyList(this.#wasm);
    for (const i of order) kept.append(this.#keys, i, i + 1);
    this.#keys.release();
    this.#keys = kept;
    this.#positions = Array.from(order, (i) => this.#positions[i]);
    this.#hasCutoff = kept.count === this.#wanted;
    return this.#positions;
  }
}
