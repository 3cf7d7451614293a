import { Bool, Data, Int32, Int64 } from 'apache-arrow';
import { newBitmap } from '../../arrow/bitmap.ts';
import { corrupt } from '../../errors.ts';
import { BinaryBuilder } from '../../variant/binaries.ts';
import { codeAt, contentAt, endOf, lengthAt } from '../../variant/cursor.ts';
import { bigintAt, numberAt, scaleAt } from '../../variant/scalars.ts';
import { Code, isDecimalCode, isIntegerCode, TYPE_NAMES } from '../../variant/types.ts';
import { arrayOf } from '../lanes/feeder.ts';
import type { Lanes } from './lanes.ts';
import type { VariantNumbers } from './variant-numbers.ts';

/** Sorts one batch of encoded Variant values into an array for each lane. */
export class VariantBatch {
  readonly #numbers: VariantNumbers;
  readonly #strings = new Map<string, BinaryBuilder>();
  readonly #ticks = new Map<string, bigint[]>();
  readonly #booleans: boolean[] = [];
  readonly #lengths: number[] = [];

  constructor(numbers: VariantNumbers) {
    this.#numbers = numbers;
  }

  /** Adds the value that starts at `at`, and returns its code. */
  add(bytes: Uint8Array, at: number, limit: number): number {
    const end = endOf(bytes, at, limit);
    if (end < 0) throw corrupt('a Variant value is cut short, or of no known type');
    const code = codeAt(bytes, at);
    const name = TYPE_NAMES[code];
    if (isIntegerCode(code) || code === Code.double) {
      const value = numberAt(bytes, at);
      if (code === Code.double || Number.isSafeInteger(value)) this.#numbers.addDouble(value);
      else this.#numbers.addDecimal(bigintAt(bytes, at), 0);
    } else if (isDecimalCode(code)) this.#numbers.addDecimal(bigintAt(bytes, at), scaleAt(bytes, at));
    else if (code === Code.float) this.#numbers.addFloat(numberAt(bytes, at));
    else if (name === 'boolean') this.#booleans.push(code === Code.true);
    else if (code === Code.array || code === Code.object) this.addLength(lengthAt(bytes, at));
    else if (code === Code.string || code === Code.binary || code === Code.uuid) {
      const start = code === Code.uuid ? at + 1 : contentAt(bytes, at);
      entryOf(this.#strings, name, () => new BinaryBuilder()).append(bytes, start, end);
    } else if (code !== Code.null) entryOf(this.#ticks, name, () => []).push(bigintAt(bytes, at));
    return code;
  }

  addLength(length: number): void {
    this.#lengths.push(length);
  }

  flush(lanes: Lanes): void {
    for (const [name, strings] of this.#strings) lanes.add(name, strings.finish());
    for (const [name, ticks] of this.#ticks) lanes.add(name, arrayOf(new Int64(), BigInt64Array.from(ticks)));
    lanes.add('len', arrayOf(new Int32(), Int32Array.from(this.#lengths)));
    const bits = newBitmap(this.#booleans.length);
    this.#booleans.forEach((value, i) => {
      if (value) bits[i >> 3] |= 1 << (i & 7);
    });
    lanes.add('boolean', new Data(new Bool(), 0, this.#booleans.length, 0, [undefined, bits]));
  }
}

function entryOf<T>(map: Map<string, T>, name: string, make: () => T): T {
  if (!map.has(name)) map.set(name, make());
  return map.get(name) as T;
}
