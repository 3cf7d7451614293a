import { corrupt, type DataError } from '../errors.ts';
import { decodeName } from '../io/utf8.ts';

/** Offsets may point at one thing many times, so a few bytes can describe a vast tree. Reading is charged for. */
const WORK_PER_BYTE = 8;
const WORK_PER_TABLE = 64;
const FREE_WORK = 2 ** 16;

interface Flatbuffer {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  work: number;
}

export const malformed = (): DataError => corrupt('the Arrow metadata is malformed');

/** A 64-bit size or count, which must be exact as a number and not negative. */
export function sizeAt(view: DataView, at: number): number {
  const high = view.getUint32(at + 4, true);
  if (high >= 2 ** 21) throw malformed();
  return high * 2 ** 32 + view.getUint32(at, true);
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** A table of a flatbuffer, whose fields go by their slot. It trusts nothing: a bad offset is a DataError. */
export class FlatTable {
  readonly #buffer: Flatbuffer;
  readonly #at: number;
  readonly #vtable: number;
  readonly #vtableBytes: number;

  static root(bytes: Uint8Array): FlatTable {
    return new FlatTable({ bytes, view: viewOf(bytes), work: FREE_WORK + bytes.length * WORK_PER_BYTE }, 0);
  }

  /** `pointer` is where the offset to the table is. */
  private constructor(buffer: Flatbuffer, pointer: number) {
    this.#buffer = buffer;
    this.#charge(WORK_PER_TABLE);
    this.#at = this.#follow(pointer);
    this.#vtable = this.#within(this.#at - buffer.view.getInt32(this.#at, true), 4);
    this.#vtableBytes = buffer.view.getUint16(this.#vtable, true);
    this.#within(this.#vtable, this.#vtableBytes);
  }

  uint8(slot: number): number {
    const at = this.#field(slot, 1);
    return at ? this.#buffer.bytes[at] : 0;
  }

  int16(slot: number, absent = 0): number {
    const at = this.#field(slot, 2);
    return at ? this.#buffer.view.getInt16(at, true) : absent;
  }

  int32(slot: number, absent = 0): number {
    const at = this.#field(slot, 4);
    return at ? this.#buffer.view.getInt32(at, true) : absent;
  }

  int64(slot: number): bigint {
    const at = this.#field(slot, 8);
    return at ? this.#buffer.view.getBigInt64(at, true) : 0n;
  }

  size(slot: number): number {
    const at = this.#field(slot, 8);
    return at ? sizeAt(this.#buffer.view, at) : 0;
  }

  string(slot: number): string {
    const bytes = this.vector(slot, 1);
    this.#charge(bytes.length);
    return decodeName(bytes);
  }

  table(slot: number): FlatTable | undefined {
    const at = this.#field(slot, 4);
    return at ? new FlatTable(this.#buffer, at) : undefined;
  }

  tables(slot: number): FlatTable[] {
    const start = this.#items(slot, 4);
    const tables: FlatTable[] = [];
    for (let i = 0, count = this.#count(start); i < count; i++) tables.push(new FlatTable(this.#buffer, start + 4 * i));
    return tables;
  }

  /** The bytes of a vector of scalars or structs, each of `width`. */
  vector(slot: number, width: number): Uint8Array {
    const start = this.#items(slot, width);
    return this.#buffer.bytes.subarray(start, start + this.#count(start) * width);
  }

  /** Where a vector's items start, or 0 if it is absent. */
  #items(slot: number, width: number): number {
    const pointer = this.#field(slot, 4);
    if (!pointer) return 0;
    const start = this.#follow(pointer) + 4;
    return this.#within(start, this.#count(start) * width);
  }

  #count(start: number): number {
    return start && this.#buffer.view.getUint32(start - 4, true);
  }

  /** Where a field is, or 0 if it is absent. */
  #field(slot: number, width: number): number {
    const entry = 4 + 2 * slot;
    const offset = entry + 2 <= this.#vtableBytes ? this.#buffer.view.getUint16(this.#vtable + entry, true) : 0;
    return offset && this.#within(this.#at + offset, width);
  }

  #follow(pointer: number): number {
    return this.#within(pointer + this.#buffer.view.getUint32(this.#within(pointer, 4), true), 4);
  }

  #within(at: number, length: number): number {
    if (at < 0 || at + length > this.#buffer.bytes.length) throw malformed();
    return at;
  }

  #charge(work: number): void {
    this.#buffer.work -= work;
    if (this.#buffer.work < 0) throw malformed();
  }
}
