import { KeyList } from './key-list.ts';
import { compareKeysAt, type Keys } from './keys.ts';
import { sortedOrder } from './radix.ts';

/** The first few in order of all the keys that are offered, without holding the rest. */
export class Leaders {
  readonly #wanted: number;
  #keys = new KeyList();
  #positions: number[] = [];
  #offered = 0;
  /** Whether the first `#wanted` keys are in order, so that the last of them is the one to beat. */
  #hasCutoff = false;

  constructor(wanted: number) {
    this.#wanted = wanted;
  }

  get byteLength(): number {
    return this.#keys.words.byteLength;
  }

  async offer(keys: Keys, count: number, signal?: AbortSignal): Promise<void> {
    const held = this.#keys;
    for (let i = 0; i < count; i++) {
      if (this.#hasCutoff && compareKeysAt(keys, i, held, this.#wanted - 1) >= 0) continue;
      held.append(keys, i, i + 1);
      this.#positions.push(this.#offered + i);
    }
    this.#offered += count;
    if (held.count >= 2 * this.#wanted) await this.settle(signal);
  }

  /** Where the leaders were among the keys offered, in order. */
  async settle(signal?: AbortSignal): Promise<readonly number[]> {
    const order = (await sortedOrder(this.#keys, this.#keys.count, signal)).subarray(0, this.#wanted);
    const kept = new KeyList();
    for (const i of order) kept.append(this.#keys, i, i + 1);
    this.#keys = kept;
    this.#positions = Array.from(order, (i) => this.#positions[i]);
    this.#hasCutoff = kept.count === this.#wanted;
    return this.#positions;
  }
}
