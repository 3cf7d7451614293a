import { joinPieces } from '../../../io/read-ahead.ts';
import { type Arena, GrowingBytes, type WasmBytes } from '../../../kernels/block.ts';
import { ENCODINGS, PageType } from '../metadata/enums.ts';
import { PageHeader } from '../metadata/structs.ts';
import { loadFrame } from './codecs.ts';
import type { DictionaryBuilder } from './dictionary.ts';
import { type Extremes, findExtremes, mergeExtremes } from './extremes.ts';
import type { LeafPlan } from './plan.ts';
import type { PageSummary } from './statistics.ts';
import { encodeThrift } from './thrift.ts';
import type { Values } from './values.ts';
import type { Workbench } from './workbench.ts';

export const PLAIN = ENCODINGS.indexOf('PLAIN');
export const RLE = ENCODINGS.indexOf('RLE');
export const RLE_DICTIONARY = ENCODINGS.indexOf('RLE_DICTIONARY');

/** A page as it goes into the file, with its header. */
export interface StoredPage {
  readonly bytes: Uint8Array;
  readonly uncompressedSize: number;
}

export interface DataPage extends StoredPage, PageSummary {
  readonly rows: number;
  readonly encoding: number;
}

/** A page that another thread may still be compressing. */
export interface PendingPage<Page = StoredPage> {
  /** Before compression. */
  readonly length: number;
  store(): Promise<Page>;
}

/** Whole rows, to add to a page. */
export interface Piece {
  readonly rows: number;
  readonly entries: number;
  readonly definitions: Uint8Array | undefined;
  readonly repetitions: Uint8Array | undefined;
  readonly values: Values;
}

const bitsFor = (greatest: number): number => 32 - Math.clz32(greatest | 1);
const runBytes = (count: number, bits: number): number => Math.ceil(count / 8) * (bits + 1) + 16;

/** The data page that a column is filling. */
export class PageBuilder {
  rows = 0;
  valueCount = 0;
  readonly #bench: Workbench;
  readonly #leaf: LeafPlan;
  readonly #definitions: GrowingBytes;
  readonly #repetitions: GrowingBytes;
  readonly #indices: GrowingBytes;
  readonly #plain: GrowingBytes;
  #entries = 0;
  #extremes: Extremes | undefined;

  constructor(bench: Workbench, arena: Arena, leaf: LeafPlan) {
    this.#bench = bench;
    this.#leaf = leaf;
    this.#definitions = new GrowingBytes(arena.block());
    this.#repetitions = new GrowingBytes(arena.block());
    this.#indices = new GrowingBytes(arena.block());
    this.#plain = new GrowingBytes(arena.block());
  }

  /** The memory that it holds. */
  get size(): number {
    return this.#definitions.length + this.#repetitions.length + this.#indices.length + this.#plain.length;
  }

  add({ rows, entries, definitions, repetitions, values }: Piece, dictionary: DictionaryBuilder | undefined): void {
    const { wasm } = this.#bench;
    const { definition, storage } = this.#leaf;
    if (definition > 0) {
      const at = this.#definitions.extend(entries);
      if (definitions) wasm.bytes.set(definitions, at);
      else wasm.bytes.fill(definition, at, at + entries);
    }
    if (repetitions) {
      const at = this.#repetitions.extend(entries);
      wasm.bytes.set(repetitions, at);
    }
    if (dictionary) dictionary.encode(values, this.#indices);
    else this.#addPlain(values);
    this.#extremes = mergeExtremes(storage.order, this.#extremes, findExtremes(this.#bench, storage.order, values));
    this.rows += rows;
    this.#entries += entries;
    this.valueCount += values.count;
  }

  /** Turns the indices that it holds back into values. */
  dropDictionary(dictionary: DictionaryBuilder): void {
    dictionary.decode(this.#indices, this.#plain);
    this.#indices.length = 0;
  }

  /** Encodes the page, and starts the next. */
  finish(dictionary: DictionaryBuilder | undefined): PendingPage<DataPage> {
    const { page: body } = this.#bench;
    body.length = 0;
    this.#writeLevels(this.#repetitions, this.#leaf.depth);
    this.#writeLevels(this.#definitions, this.#leaf.definition);
    if (dictionary) this.#writeIndices(dictionary.entries);
    else this.#writePlain();

    const entries = this.#entries;
    const encoding = dictionary ? RLE_DICTIONARY : PLAIN;
    const data = { numValues: entries, encoding, definitionEncoding: RLE, repetitionEncoding: RLE };
    const { length, store } = compressPage(this.#bench, body, { type: PageType.data, data });
    const page = { rows: this.rows, entries, nulls: entries - this.valueCount, encoding, extremes: this.#extremes };
    for (const part of [this.#definitions, this.#repetitions, this.#indices, this.#plain]) part.length = 0;
    this.rows = this.#entries = this.valueCount = 0;
    this.#extremes = undefined;
    return { length, store: async () => ({ ...page, ...(await store()) }) };
  }

  #addPlain({ address, count, width }: Values): void {
    const { wasm } = this.#bench;
    const size = wasm.kernels.plainBytes(address, count, width);
    const out = this.#plain.extend(size);
    if (width === 0) wasm.kernels.writeSpans(address, count, out);
    else wasm.bytes.copyWithin(out, address, address + size);
  }

  #writeLevels({ address, length }: GrowingBytes, greatest: number): void {
    if (greatest === 0) return;
    const { wasm, page } = this.#bench;
    const out = page.room(4 + runBytes(length, bitsFor(greatest)));
    const size = wasm.kernels.writeLevels(address, length, bitsFor(greatest), out + 4);
    wasm.view.setUint32(out, size, true);
    page.length += 4 + size;
  }

  #writeIndices(entries: number): void {
    const { wasm, page } = this.#bench;
    const bits = bitsFor(Math.max(0, entries - 1));
    const out = page.room(1 + runBytes(this.valueCount, bits));
    wasm.bytes[out] = bits;
    page.length += 1 + wasm.kernels.writeIndices(this.#indices.address, this.valueCount, bits, out + 1);
  }

  #writePlain(): void {
    const { wasm, page } = this.#bench;
    const { address, length } = this.#plain;
    const isBoolean = this.#leaf.storage.physical === 'BOOLEAN';
    const out = page.extend(isBoolean ? Math.ceil(length / 8) : length);
    if (isBoolean) wasm.kernels.packAtLeast(address, length, 1, out);
    else wasm.bytes.copyWithin(out, address, address + length);
  }
}

export function dictionaryPage(bench: Workbench, { plain, entries }: DictionaryBuilder): PendingPage {
  return compressPage(bench, plain, { type: PageType.dictionary, dictionary: { numValues: entries, encoding: PLAIN } });
}

type Description = Pick<PageHeader, 'type' | 'data' | 'dictionary'>;

function compressPage(bench: Workbench, body: GrowingBytes, description: Description): PendingPage {
  const { wasm, codec, compressed: out } = bench;
  const { length } = body;
  function withHeader({ address, length: compressedSize }: WasmBytes): StoredPage {
    const crc = wasm.kernels.crc32(address, compressedSize) | 0;
    const header = encodeThrift(PageHeader, { ...description, uncompressedSize: length, compressedSize, crc });
    const bytes = joinPieces([header, wasm.bytes.subarray(address, address + compressedSize)]);
    return { bytes, uncompressedSize: header.length + length };
  }
  const compressed = codec.compress(wasm, body, out);
  if (compressed instanceof Promise) return { length, store: async () => withHeader(loadFrame(out, await compressed)) };
  const page = withHeader(compressed);
  return { length, store: async () => page };
}
