// The three shapes in which all of Arrow's leaf types are compared.

import { type Data, DataType, IntervalUnit, Precision } from 'apache-arrow';
import { getBit } from '../../arrow/bitmap.ts';
import { halfToNumber } from '../../arrow/half.ts';
import type { Scalar } from '../../table/zones.ts';
import { DAY, MONTH } from '../language/temporal.ts';

export interface Numbers {
  readonly kind: 'floats' | 'integers';
  readonly numbers: ArrayLike<number>;
}

/** Integers of `width` little-endian words each. */
export interface Words {
  readonly kind: 'words';
  readonly words: Int32Array;
  readonly width: number;
  /** Turns the top word into one that compares as signed: 0 for a signed type. */
  readonly flip: number;
}

export interface Bytes {
  readonly kind: 'bytes';
  readonly bytes: Uint8Array;
  readonly offsets: Int32Array;
}

export type Values = Numbers | Words | Bytes;

export const SIGN = 1 << 31;

/** The values of an array of an ordered type that is not a dictionary. Null slots hold anything. */
export function valuesOf({ type, values, valueOffsets, length, stride, offset }: Data): Values {
  if (DataType.isNull(type)) return { kind: 'integers', numbers: new Uint8Array(length) };
  if (DataType.isUtf8(type) || DataType.isBinary(type)) return { kind: 'bytes', bytes: values, offsets: valueOffsets };
  if (DataType.isFixedSizeBinary(type))
    return { kind: 'bytes', bytes: values, offsets: new Int32Array(length + 1).map((_, row) => row * stride) };
  if (DataType.isBool(type))
    return { kind: 'integers', numbers: new Uint8Array(length).map((_, row) => getBit(values, offset + row)) };
  if (DataType.isFloat(type))
    return {
      kind: 'floats',
      numbers: type.precision === Precision.HALF ? Float32Array.from(values, halfToNumber) : values,
    };
  if (DataType.isInterval(type)) return intervalWords(values, length, type.unit);
  const width = (values.BYTES_PER_ELEMENT * stride) / 4;
  if (width <= 1 && !DataType.isDecimal(type)) return { kind: 'integers', numbers: values };
  const words = new Int32Array(values.buffer, values.byteOffset, length * width);
  return { kind: 'words', words, width, flip: DataType.isInt(type) && !type.isSigned ? SIGN : 0 };
}

/** The two's complement words of `value`, lowest first. */
export const wordsOf = (value: bigint, width: number): Int32Array =>
  new Int32Array(width).map((_, word) => Number(BigInt.asIntN(32, value >> BigInt(32 * word))));

function intervalWords(parts: Int32Array, length: number, unit: IntervalUnit): Words {
  const nanosecondsAt = (row: number): bigint => {
    if (unit === IntervalUnit.YEAR_MONTH) return BigInt(parts[row]) * MONTH;
    if (unit === IntervalUnit.DAY_TIME) return BigInt(parts[2 * row]) * DAY + BigInt(parts[2 * row + 1]) * 1_000_000n;
    const [months, days, low, high] = Array.from(parts.subarray(4 * row, 4 * row + 4), BigInt);
    return months * MONTH + days * DAY + (high << 32n) + BigInt.asUintN(32, low);
  };
  const words = new Int32Array(3 * length);
  for (let row = 0; row < length; row++) words.set(wordsOf(nanosecondsAt(row), 3), 3 * row);
  return { kind: 'words', words, width: 3, flip: 0 };
}

export function scalarAt(values: Values, row: number): Scalar {
  if (values.kind === 'bytes') return values.bytes.subarray(values.offsets[row], values.offsets[row + 1]);
  if (values.kind !== 'words') return values.kind === 'floats' ? values.numbers[row] : BigInt(values.numbers[row]);
  const { words, width, flip } = values;
  const top = words[(row + 1) * width - 1];
  let value = BigInt(flip ? top >>> 0 : top);
  for (let word = width - 2; word >= 0; word--) value = (value << 32n) | BigInt(words[row * width + word] >>> 0);
  return value;
}
