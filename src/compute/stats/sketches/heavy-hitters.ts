import type { Block } from '../../../kernels/block.ts';
import type { Run, Workspace } from '../workspace.ts';
import { REGISTERS } from './distinct.ts';

export interface HeavyHittersState {
  /** As wasm/stats/heavy-hitters.ts lays them out. */
  readonly entries: Uint8Array<ArrayBuffer>;
  readonly pool: Uint8Array<ArrayBuffer>;
  /** How much pruning has taken from every counter, and so the most rows that a value without an entry can have. */
  readonly floor: number;
  /** Set once there are too many values to count each. */
  readonly registers?: Uint8Array<ArrayBuffer>;
}

export const ENTRY_BYTES = 32;
const EXACT_LIMIT = 2 ** 17;
/** Small enough for the processor's cache. No count is then off by more than 4 in this many rows. */
const SKETCH_LIMIT = 2048;
const FIRST_LIMIT = 32;

/** The parts of the items to add, as addresses, each `step` bytes apart. */
interface Items extends Run {
  readonly counters: number;
  readonly base: number;
  readonly step: number;
}

/** Counts each value while they are few enough, then the frequent ones and the number of different ones. */
export class HeavyHitters {
  readonly #workspace: Workspace;
  readonly #hasStrings: boolean;
  readonly #blocks: Record<'entries' | 'slots' | 'pool' | 'registers', Block>;
  #limit = 0;
  #slots = 0;
  #size = 0;
  #poolSize = 0;
  #floor = 0;

  constructor(workspace: Workspace, hasStrings: boolean) {
    this.#workspace = workspace;
    this.#hasStrings = hasStrings;
    const [entries, slots, pool, registers] = Array.from({ length: 4 }, () => workspace.block());
    this.#blocks = { entries, slots, pool, registers };
  }

  add(run: Run): void {
    this.#add({ ...run, counters: run.weights, base: 0, step: 8 });
  }

  /** Keeps the count of `key` exact, however many others come. To be called before any is added. */
  pin(key: bigint): void {
    const entries = new Uint8Array(ENTRY_BYTES);
    new BigInt64Array(entries.buffer)[0] = key;
    new Float64Array(entries.buffer)[2] = Infinity;
    this.merge({ entries, pool: new Uint8Array(0), floor: 0 });
  }

  merge({ entries, pool, floor, registers }: HeavyHittersState): void {
    const { wasm, scratch } = this.#workspace;
    if (registers) {
      if (!this.#isSketch) this.#startSketch();
      const ours = wasm.bytes.subarray(this.#blocks.registers.address);
      for (let i = 0; i < REGISTERS; i++) ours[i] = Math.max(ours[i], registers[i]);
    }
    const keys = scratch.keys.load(entries);
    const spans = this.#hasStrings ? keys + 24 : undefined;
    const [count, base] = [entries.length / ENTRY_BYTES, scratch.values.load(pool)];
    this.#add({ count, keys, weights: keys + 8, counters: keys + 16, spans, base, step: ENTRY_BYTES });
    this.#floor += floor;
  }

  state(): HeavyHittersState {
    const { wasm } = this.#workspace;
    const { entries, pool, registers } = this.#blocks;
    // A pinned key came in before it was seen, so it has not been noted.
    if (this.#isSketch) this.#call(wasm.kernels.noteEntries);
    return {
      entries: wasm.copyOut(entries.address, this.#size * ENTRY_BYTES),
      pool: wasm.copyOut(pool.address, this.#poolSize),
      floor: this.#floor,
      registers: this.#isSketch ? wasm.copyOut(registers.address, REGISTERS) : undefined,
    };
  }

  get #isSketch(): boolean {
    return this.#blocks.registers.address !== 0;
  }

  #add({ count, keys, weights, counters, spans, base, step }: Items): void {
    const { countKeys } = this.#workspace.wasm.kernels;
    if (this.#limit === 0 && count > 0) this.#resize(FIRST_LIMIT);
    for (let done = 0; done < count; ) {
      const at = done * step;
      done += this.#call((table) =>
        countKeys(table, keys + at, weights + at, counters + at, spans ? spans + at : 0, base, step, count - done),
      );
      if (done < count) this.#makeRoom();
    }
  }

  #makeRoom(): void {
    const { pool } = this.#blocks;
    if (this.#size < this.#limit) pool.reserve(pool.capacity + 1024, this.#poolSize);
    else if (this.#isSketch) this.#prune();
    else if (this.#limit < EXACT_LIMIT) this.#resize(4 * this.#limit);
    else this.#startSketch();
  }

  #startSketch(): void {
    const { wasm } = this.#workspace;
    const registers = this.#blocks.registers.reserve(REGISTERS);
    wasm.bytes.fill(0, registers, registers + REGISTERS);
    this.#call(wasm.kernels.noteEntries);
    this.#prune();
    const { entries, slots, pool } = this.#blocks;
    // Gives back the memory of the exact table.
    for (const [block, size] of [
      [entries, this.#size * ENTRY_BYTES],
      [pool, this.#poolSize],
      [slots, 0],
    ] as const) {
      const kept = wasm.copyOut(block.address, size);
      block.release();
      if (size > 0) block.load(kept);
    }
    this.#resize(SKETCH_LIMIT);
  }

  #prune(): void {
    const { kernels } = this.#workspace.wasm;
    if (this.#size <= SKETCH_LIMIT / 2) return;
    this.#floor += this.#call((table) => kernels.pruneEntries(table, SKETCH_LIMIT / 2));
    this.#call(kernels.indexEntries);
  }

  #resize(limit: number): void {
    const { entries, slots, pool } = this.#blocks;
    this.#limit = limit;
    // Sparse slots make for few collisions, as long as they fit in the cache.
    this.#slots = limit * (limit <= SKETCH_LIMIT ? 8 : 2);
    entries.reserve(limit * ENTRY_BYTES, this.#size * ENTRY_BYTES);
    slots.reserve(4 * this.#slots);
    if (this.#hasStrings) pool.reserve(this.#poolSize, this.#poolSize);
    this.#call(this.#workspace.wasm.kernels.indexEntries);
  }

  /** Runs a kernel on the `Table` of wasm/stats/heavy-hitters.ts, and takes back the sizes that it changed. */
  #call<T>(kernel: (table: number) => T): T {
    const { entries, slots, pool, registers } = this.#blocks;
    const table = this.#workspace.scratch.out.reserve(36);
    const fields = this.#workspace.words(table, 9);
    fields.set([this.#size, this.#poolSize, this.#limit, entries.address, slots.address, this.#slots - 1]);
    fields.set([pool.address, pool.capacity, registers.address], 6);
    const result = kernel(table);
    this.#size = fields[0];
    this.#poolSize = fields[1];
    return result;
  }
}
