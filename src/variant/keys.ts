import { compareBytes, compareSlice } from '../io/compare-bytes.ts';
import { utf8 } from '../io/utf8.ts';
import { decodeText } from '../values/bytes-text.ts';
import { itemAt, keyIdAt, lengthAt, uintAt } from './cursor.ts';

/** Below this many fields, a scan beats a binary search. */
const FEW_FIELDS = 16;

/** In the first byte of the metadata. */
export const SORTED_FLAG = 0x10;

/** Whether the keys are in order, and none is there twice. */
export const areAscending = (names: readonly Uint8Array[]): boolean =>
  names.every((name, i) => i === 0 || compareBytes(names[i - 1], name) < 0);

/** The positions of `names`, in the order that an object keeps them. */
export function inKeyOrder(names: readonly string[]): number[] {
  const keys = names.map(utf8);
  return [...keys.keys()].sort((a, b) => compareBytes(keys[a], keys[b]));
}

/** The keys in a Variant's metadata. One of these can be pointed at row after row. */
export class Keys {
  bytes: Uint8Array = new Uint8Array(0);
  count = 0;
  #width = 1;
  #offsets = 0;
  #names = 0;
  #end = 0;

  /** Returns false, and has no keys, unless the header is of version 1 and the offsets are all there. */
  pointAt(bytes: Uint8Array, start = 0, end = bytes.length): boolean {
    const width = (bytes[start] >> 6) + 1;
    const count = uintAt(bytes, start + 1, width);
    this.bytes = bytes;
    this.#width = width;
    this.#offsets = start + 1 + width;
    this.#names = this.#offsets + (count + 1) * width;
    this.#end = end;
    // The specification's own examples leave out the one offset of an empty dictionary.
    const isWhole = (bytes[start] & 15) === 1 && (count === 0 ? this.#offsets : this.#names) <= end;
    this.count = isWhole ? count : 0;
    return isWhole;
  }

  /** Where a key starts in `bytes`. It ends where the next starts. */
  start(id: number): number {
    return this.#names + uintAt(this.bytes, this.#offsets + id * this.#width, this.#width);
  }

  /** Whether there is such a key, and it lies within the metadata. */
  has(id: number): boolean {
    return id < this.count && this.start(id) <= this.start(id + 1) && this.start(id + 1) <= this.#end;
  }

  is(id: number, key: Uint8Array): boolean {
    if (id >= this.count) return false;
    const start = this.start(id);
    const end = this.start(id + 1);
    return end - start === key.length && end <= this.#end && compareSlice(this.bytes, start, end, key) === 0;
  }

  name(id: number): Uint8Array {
    return this.bytes.subarray(this.start(id), this.start(id + 1));
  }

  text(id: number): string {
    return decodeText(this.name(id));
  }

  /** Whether every key lies within the metadata. */
  areSound(): boolean {
    for (let id = 0; id < this.count; id++) if (!this.has(id)) return false;
    return true;
  }

  all(): Uint8Array[] {
    return Array.from({ length: this.count }, (_, id) => this.name(id));
  }
}

/** Where the value of an object's field starts, or -1. `key` is UTF-8. */
export function fieldAt(bytes: Uint8Array, at: number, keys: Keys, key: Uint8Array): number {
  const length = lengthAt(bytes, at);
  for (let low = 0, high = length > FEW_FIELDS ? length : 0; low < high; ) {
    const middle = (low + high) >>> 1;
    const id = keyIdAt(bytes, at, middle);
    if (!keys.has(id)) break;
    const order = compareSlice(keys.bytes, keys.start(id), keys.start(id + 1), key);
    if (order === 0) return itemAt(bytes, at, middle);
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  // DuckDB writes objects whose keys are out of order, so a search that misses proves nothing.
  for (let index = 0; index < length; index++) {
    if (keys.is(keyIdAt(bytes, at, index), key)) return itemAt(bytes, at, index);
  }
  return -1;
}
