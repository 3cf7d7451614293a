import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import { corrupt } from '../errors.ts';
import { MAX_SCHEMA_DEPTH } from '../limits.ts';

type Value = bigint | Uint8Array;

const NO_BYTES = new Uint8Array(0);
const utf8 = new TextDecoder();
const malformed = (): Error => corrupt('the Lance metadata is malformed');

/** A protobuf message, read by field number. An absent field has its type's default value. */
export class Message {
  readonly #fields = new Map<number, Value[]>();
  readonly #depth: number;

  constructor(bytes: Uint8Array, depth = 0) {
    if (depth > MAX_SCHEMA_DEPTH) throw malformed();
    this.#depth = depth;
    readAll(bytes, (reader) => {
      const [field, wireType] = reader.tag();
      if (wireType !== WireType.Varint && wireType !== WireType.LengthDelimited) return void reader.skip(wireType);
      const values = this.#fields.get(field) ?? [];
      values.push(wireType === WireType.Varint ? BigInt(reader.uint64()) : reader.bytes());
      this.#fields.set(field, values);
    });
  }

  /** The number of the first field, which for a `oneof` is its case; 0 if there is none. */
  get case(): number {
    return this.#fields.keys().next().value ?? 0;
  }

  has(field: number): boolean {
    return this.#fields.has(field);
  }

  uint64(field: number): bigint {
    return this.#integers(field).at(-1) ?? 0n;
  }

  /** A size, count or position, which must be exact as a number. */
  count(field: number): number {
    return exact(this.uint64(field));
  }

  counts(field: number): number[] {
    return this.#integers(field).map(exact);
  }

  int32s(field: number): number[] {
    return this.#integers(field).map((value) => Number(BigInt.asIntN(32, value)));
  }

  bytes(field: number): Uint8Array {
    return asBytes(this.#fields.get(field)?.at(-1) ?? NO_BYTES);
  }

  text(field: number): string {
    return utf8.decode(this.bytes(field));
  }

  message(field: number): Message {
    return new Message(this.bytes(field), this.#depth + 1);
  }

  messages(field: number): Message[] {
    return (this.#fields.get(field) ?? []).map((value) => new Message(asBytes(value), this.#depth + 1));
  }

  textMap(field: number): Map<string, string> {
    return new Map(this.messages(field).map((entry) => [entry.text(1), entry.text(2)]));
  }

  #integers(field: number): bigint[] {
    const integers: bigint[] = [];
    for (const value of this.#fields.get(field) ?? []) {
      if (typeof value === 'bigint') integers.push(value);
      else readAll(value, (reader) => integers.push(BigInt(reader.uint64())));
    }
    return integers;
  }
}

function readAll(bytes: Uint8Array, readOne: (reader: BinaryReader) => void): void {
  try {
    for (const reader = new BinaryReader(bytes); reader.pos < reader.len; ) readOne(reader);
  } catch {
    throw malformed();
  }
}

function asBytes(value: Value): Uint8Array {
  if (typeof value === 'bigint') throw malformed();
  return value;
}

function exact(value: bigint): number {
  if (value > Number.MAX_SAFE_INTEGER) throw malformed();
  return Number(value);
}
