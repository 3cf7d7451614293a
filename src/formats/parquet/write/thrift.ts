// Thrift's compact protocol, by the same descriptions of structs that the reader follows.

import { utf8 } from '../../../io/utf8.ts';
import { type ThriftType, Wire } from '../thrift/types.ts';

class ThriftWriter {
  bytes = new Uint8Array(64);
  length = 0;

  write(type: ThriftType, value: unknown): void {
    switch (type.kind) {
      case 'bool':
        this.#byte(value ? Wire.true : Wire.false);
        break;
      case 'int':
        if (type.wire === Wire.i8) this.#byte(value as number);
        else this.#integer(value as number);
        break;
      case 'binary':
        this.#binary(value as Uint8Array);
        break;
      case 'string':
        this.#binary(utf8(value as string));
        break;
      case 'list':
      case 'lazy list':
        this.#list(type.item as ThriftType, value as unknown[]);
        break;
      case 'struct':
        this.#struct(type, value as Record<string, unknown>);
        break;
    }
  }

  #struct({ fields = [] }: ThriftType, values: Record<string, unknown>): void {
    let previous = 0;
    fields.forEach((field, id) => {
      const value = field && values[field.name];
      if (!field || value === undefined) return;
      // A boolean field has its value in place of its type.
      const wire = value === false ? Wire.false : field.type.wire;
      const isNear = id - previous <= 15;
      this.#byte(isNear ? ((id - previous) << 4) | wire : wire);
      if (!isNear) this.#integer(id);
      if (field.type.kind !== 'bool') this.write(field.type, value);
      previous = id;
    });
    this.#byte(Wire.stop);
  }

  #list(item: ThriftType, values: unknown[]): void {
    this.#byte((Math.min(values.length, 15) << 4) | item.wire);
    if (values.length >= 15) this.#varint(values.length);
    for (const value of values) this.write(item, value);
  }

  #binary(value: Uint8Array): void {
    this.#varint(value.length);
    this.#reserve(value.length);
    this.bytes.set(value, this.length);
    this.length += value.length;
  }

  #integer(value: number): void {
    this.#varint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  #varint(value: number): void {
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.#byte((rest % 128) | 128);
    this.#byte(rest);
  }

  #byte(value: number): void {
    this.#reserve(1);
    this.bytes[this.length++] = value;
  }

  #reserve(size: number): void {
    if (this.length + size <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + size));
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

export function encodeThrift<T>(type: ThriftType<T>, value: T): Uint8Array {
  const writer = new ThriftWriter();
  writer.write(type, value);
  return writer.bytes.slice(0, writer.length);
}
