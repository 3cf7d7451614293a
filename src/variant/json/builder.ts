import { Binary, Data, type Struct } from 'apache-arrow';
import type { Arena, Block } from '../../kernels/block.ts';
import { decodeText } from '../../values/bytes-text.ts';
import { variantType } from '../field.ts';
import { faultOf, type JsonFault, NO_ROOM } from './faults.ts';
import type { JsonWasm } from './kernels.ts';

const MAX_WORK_BYTES = 512 * 2 ** 20;

/** A binary array that is being written in wasm. */
class Binaries {
  size = 0;
  #offsets = [0];
  readonly #block: Block;

  constructor(block: Block) {
    this.#block = block;
  }

  /** Adds a row of `length` bytes, and returns the address at which to write them. */
  add(length: number): number {
    const start = this.size;
    this.size += length;
    this.#offsets.push(this.size);
    return this.#block.reserve(this.size, start) + start;
  }

  take(wasm: JsonWasm): Data {
    const buffers = [new Int32Array(this.#offsets), wasm.copyOut(this.#block.address, this.size)] as const;
    this.#offsets = [0];
    this.size = 0;
    return new Data(new Binary(), 0, buffers[0].length - 1, 0, buffers);
  }
}

/** Builds an array of Variants from JSON texts that are in wasm memory. */
export class JsonVariantBuilder {
  length = 0;
  readonly #wasm: JsonWasm;
  readonly #work: Block;
  readonly #metadata: Binaries;
  readonly #values: Binaries;

  constructor(wasm: JsonWasm, arena: Arena) {
    this.#wasm = wasm;
    this.#work = arena.block();
    this.#work.reserve(2 ** 16);
    this.#metadata = new Binaries(arena.block());
    this.#values = new Binaries(arena.block());
  }

  get byteLength(): number {
    return this.#metadata.size + this.#values.size;
  }

  /** Adds a row, or says why the text gives none. */
  add(text: number, length: number): JsonFault | undefined {
    const wasm = this.#wasm;
    const status = this.#parse(text, length);
    const work = this.#work.address;
    const { view } = wasm;
    if (status < 0) return faultOf(status, view.getUint32(work + 12, true) - text);
    const fault = this.#roundDoubles(view.getUint32(work + 8, true), text);
    if (fault) return fault;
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
  take(validity?: Uint8Array): Data<Struct> {
    const { length } = this;
    this.length = 0;
    const children = [this.#metadata.take(this.#wasm), this.#values.take(this.#wasm)];
    return new Data(variantType(), 0, length, validity ? -1 : 0, [undefined, undefined, validity], children);
  }

  #parse(text: number, length: number): number {
    const work = this.#work;
    for (;;) {
      const status = this.#wasm.kernels.parseJson(text, length, work.address, work.capacity);
      if (status !== NO_ROOM || work.capacity >= MAX_WORK_BYTES) return status;
      work.reserve(Math.min(2 * Math.max(work.capacity, length), MAX_WORK_BYTES));
    }
  }

  /** Fills in the doubles that the parser left, as wasm/json/numbers.ts describes. */
  #roundDoubles(last: number, text: number): JsonFault | undefined {
    const { view, bytes } = this.#wasm;
    for (let payload = last; payload !== 0; payload = view.getUint32(payload + 8, true)) {
      const start = view.getUint32(payload, true);
      const digits = decodeText(bytes.subarray(start, view.getUint32(payload + 4, true)));
      const value = Number(digits);
      const isLost = value === 0 ? /^[^e]*[1-9]/i.test(digits) : !Number.isFinite(value) && /\d/.test(digits);
      if (isLost) return { code: 'limit', cause: 'a number is beyond the range of a double', offset: start - text };
      view.setFloat64(payload, value, true);
    }
    return undefined;
  }
}
