// Moves a Variant's Arrow buffers into wasm, where they are checked. wasm/variant/slots.ts says what a slot is.

import type { Data } from 'apache-arrow';
import { validityOf } from '../arrow/bitmap.ts';
import { allIndices, throughDictionary, validIndices, withoutDictionary } from '../arrow/take-indices.ts';
import { METADATA, VALUE } from '../arrow/variant-field.ts';
import { corrupt } from '../errors.ts';
import { utf8 } from '../io/utf8.ts';
import { Arena } from '../kernels/block.ts';
import type * as Exports from '../kernels/generated/variant.js';
import { wasmLoader } from '../kernels/load.ts';
import type { Wasm } from '../kernels/wasm.ts';
import { badLineAt } from './bad-line.ts';
import { metadataFault, NO_METADATA, valueFault } from './faults.ts';
import { Keys } from './keys.ts';
import { childOf } from './shape.ts';

type VariantWasm = Wasm<typeof Exports>;

export const loadVariantWasm = wasmLoader<typeof Exports>(
  new URL('../kernels/generated/variant.wasm', import.meta.url),
);

/** The size of an entry of wasm/variant/containers.ts. */
export const ENTRY_BYTES = 16;

/** A binary array in wasm. */
export interface Binaries {
  readonly offsets: number;
  /** What the offsets count from. */
  readonly bytes: number;
  readonly size: number;
}

/** The memory for work on `count` rows of one group. */
export class Workspace extends Arena<VariantWasm> {
  readonly kernels: typeof Exports;
  readonly count: number;

  constructor(wasm: VariantWasm, count: number) {
    super(wasm);
    this.kernels = wasm.kernels;
    this.count = count;
  }

  alloc(size: number): number {
    return this.block().reserve(size);
  }

  load(source: ArrayBufferView): number {
    return this.block().load(source);
  }

  emptySlots(count = this.count): number {
    const slots = this.alloc(count * 4);
    this.wasm.bytes.fill(0, slots, slots + count * 4);
    return slots;
  }

  /** The address and length of a name, which make a `Name` of wasm/variant/keys.ts. */
  loadName(name: string): [number, number] {
    const bytes = utf8(name);
    return [this.load(bytes), bytes.length];
  }

  loadOffsets({ valueOffsets }: Data, count = this.count): number {
    return count > 0 ? this.load(valueOffsets.subarray(0, count + 1)) : this.emptySlots(1);
  }

  loadBinaries(data: Data, count = this.count): Binaries {
    const [start, end] = count > 0 ? [data.valueOffsets[0], data.valueOffsets[count]] : [0, 0];
    const bytes = this.load(data.values.subarray(start, end)) - start;
    return { offsets: this.loadOffsets(data, count), bytes, size: end - start };
  }

  /** `slots`, emptied wherever `data` is null. */
  masked(slots: number, data: Data): number {
    const validity = validityOf(data);
    if (!validity) return slots;
    const bits = this.load(validity.subarray(data.offset >> 3, (data.offset + this.count + 7) >> 3));
    const out = this.alloc(this.count * 4);
    this.kernels.maskSlots(slots, this.count, bits, data.offset & 7, out);
    return out;
  }

  /** The slots of each row's metadata. Throws if any is invalid. */
  keysOf(variants: Data): number {
    const present = validIndices(variants, allIndices(this.count));
    const [metadata, rows] = throughDictionary(childOf(variants, METADATA) as Data, present);
    if (rows !== present && rows.some((row, i) => row < 0 && present[i] >= 0)) throw corrupt(NO_METADATA);
    const { offsets, bytes } = this.loadBinaries(metadata, metadata.length);
    const slots = this.load(rows);
    const bad = this.kernels.locateKeys(slots, this.count, offsets, bytes);
    if (bad < 0) return slots;
    const unsound = metadata.values.subarray(metadata.valueOffsets[rows[bad]], metadata.valueOffsets[rows[bad] + 1]);
    throw corrupt(badLineAt(variants, bad)?.cause ?? metadataFault(unsound));
  }

  /** The slots of a group's `value`, in the rows that have `keys`. Throws if any is invalid. */
  valuesOf(group: Data, keys: number): number {
    const stored = childOf(group, VALUE);
    if (!stored || stored.nullCount === stored.length) return this.emptySlots();
    const value = withoutDictionary(stored);
    const { offsets, bytes } = this.loadBinaries(value);
    const slots = this.alloc(this.count * 4);
    const bad = this.kernels.locateValues(this.masked(keys, value), this.count, offsets, bytes, slots);
    if (bad < 0) return slots;
    const names = new Keys();
    names.pointAt(this.wasm.bytes, this.wasm.view.getUint32(keys + bad * 4, true));
    const fault = valueFault(value.values, value.valueOffsets[bad], value.valueOffsets[bad + 1], names);
    throw corrupt(fault ?? 'a Variant value is malformed');
  }

  copyOffsets(offsets: number): Int32Array {
    return new Int32Array(this.wasm.copyOut(offsets, (this.count + 1) * 4).buffer);
  }
}
