import { Binary, type Data, type Struct } from 'apache-arrow';
import { makeArray } from '../../arrow/array.ts';
import { variantType } from '../../arrow/variant-field.ts';
import type { OutputAllocator } from '../../kernels/batch-memory.ts';
import { type Arena, GrowingBytes } from '../../kernels/block.ts';
import type { TextWasm } from '../../kernels/text.ts';
import type { JsonFault } from './faults.ts';
import { JsonParser } from './parser.ts';

/** A binary array that is being written in wasm. */
class BinaryRows extends GrowingBytes {
  #offsets = [0];

  /** Adds a row of `length` bytes, and returns the address at which to write them. */
  add(length: number): number {
    this.#offsets.push(this.length + length);
    return this.extend(length);
  }

  take(memory: OutputAllocator): Data {
    const [offsets, values] = [new Int32Array(this.#offsets), memory.copyOut(this.address, this.length)];
    this.#offsets = [0];
    this.length = 0;
    return makeArray({ type: new Binary(), length: offsets.length - 1, offsets, values });
  }
}

/** Builds an array of Variants from JSON texts that are in wasm memory. */
export class JsonVariantBuilder {
  length = 0;
  readonly #wasm: TextWasm;
  readonly #parser: JsonParser;
  readonly #metadata: BinaryRows;
  readonly #values: BinaryRows;

  constructor(wasm: TextWasm, arena: Arena) {
    this.#wasm = wasm;
    this.#parser = new JsonParser(wasm, arena);
    this.#metadata = new BinaryRows(arena.block());
    this.#values = new BinaryRows(arena.block());
  }

  get byteLength(): number {
    return this.#metadata.length + this.#values.length;
  }

  /** Adds a row, or says why the text gives none. */
  add(text: number, length: number): JsonFault | undefined {
    const fault = this.#parser.parse(text, length, true);
    if (fault) return fault;
    const wasm = this.#wasm;
    const { work } = this.#parser;
    const { view } = wasm;
    const valueSize = view.getUint32(work + 4, true);
    wasm.kernels.writeVariant(work, this.#metadata.add(view.getUint32(work, true)), this.#values.add(valueSize));
    this.length++;
    return undefined;
  }

  /** Adds a row with no metadata, which is no valid Variant, and with `note` for its value. */
  addMark(note: Uint8Array): void {
    this.#metadata.add(0);
    const address = this.#values.add(note.length);
    this.#wasm.bytes.set(note, address);
    this.length++;
  }

  /** Gives the rows so far, and starts again. */
  take(memory: OutputAllocator, validity?: Uint8Array): Data<Struct> {
    const { length } = this;
    this.length = 0;
    const children = [this.#metadata.take(memory), this.#values.take(memory)];
    return makeArray({ type: variantType(), length, validity, children });
  }
}
