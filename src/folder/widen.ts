// Values of a leaf, in a wider type that `uniteFields` chose.

import { Data, DataType, Precision } from 'apache-arrow';
import { validityOf } from '../arrow/bitmap.ts';
import { halfToNumber } from '../arrow/half.ts';
import { isValidAt } from '../arrow/slots.ts';
import { unsupported } from '../errors.ts';
import type { Scalar } from '../table/zones.ts';
import { integerAt } from '../values/read.ts';

/** What one of `from`'s units is in those of `to`. */
function factorOf(from: DataType, to: DataType): bigint {
  if (DataType.isDecimal(to)) return 10n ** BigInt(to.scale - (DataType.isDecimal(from) ? from.scale : 0));
  if (DataType.isDate(from) && DataType.isDate(to)) return from.unit === to.unit ? 1n : 86_400_000n;
  return 'unit' in from && 'unit' in to ? 1000n ** BigInt(Number(to.unit) - Number(from.unit)) : 1n;
}

export function widenScalar(value: Scalar, from: DataType, to: DataType): Scalar {
  if (typeof value !== 'bigint') return value;
  return DataType.isFloat(to) ? Number(value) : value * factorOf(from, to);
}

/** The value of `from` that widens to `value`, unless it is plain that there is none. */
export function narrowScalar(value: Scalar, from: DataType, to: DataType): Scalar | undefined {
  if (typeof value === 'number' && DataType.isInt(from)) return Number.isInteger(value) ? BigInt(value) : undefined;
  if (typeof value !== 'bigint') return value;
  const factor = factorOf(from, to);
  return value % factor === 0n ? value / factor : undefined;
}

export function widen(data: Data, to: DataType): Data {
  const { offset, length, nullCount, stride, values } = data;
  const validity = validityOf(data);
  if (DataType.isBinary(to))
    return new Data(to, offset, length, nullCount, [evenOffsets(length, stride), values, validity]);
  return new Data(to, offset, length, nullCount, [undefined, widenNumbers(data, to), validity]);
}

/** The offsets of `length` rows of `size` each. */
export function evenOffsets(length: number, size: number): Int32Array {
  const offsets = new Int32Array(length + 1);
  for (let row = 1; row <= length; row++) offsets[row] = row * size;
  return offsets;
}

function widenNumbers(data: Data, to: DataType): Data['values'] {
  const { type: from, length, stride, values } = data;
  const factor = factorOf(from, to);
  if (DataType.isDecimal(to)) {
    const words = to.bitWidth / 64;
    const out = new BigInt64Array(length * words);
    for (let row = 0; row < length; row++) {
      let value = factor * (DataType.isDecimal(from) ? integerAt(values, row * stride, stride) : BigInt(values[row]));
      for (let word = 0; word < words; word++, value >>= 64n) out[row * words + word] = value;
    }
    return new to.ArrayType(out.buffer);
  }
  const out = new to.ArrayType(length);
  const isBig = (array: unknown): boolean => array instanceof BigInt64Array || array instanceof BigUint64Array;
  if (DataType.isFloat(from) && from.precision === Precision.HALF) {
    for (let row = 0; row < length; row++) out[row] = halfToNumber(values[row]);
  } else if (factor === 1n && isBig(values) === isBig(out)) {
    out.set(values.subarray(0, length));
  } else if (factor === 1n) {
    const words = new Int32Array(out.buffer);
    for (let row = 0; row < length; row++) {
      words[2 * row] = values[row];
      words[2 * row + 1] = values[row] < 0 ? -1 : 0;
    }
  } else {
    const toElement = isBig(out) ? BigInt : Number;
    for (let row = 0; row < length; row++) {
      const value = toElement(BigInt(values[row]) * factor);
      out[row] = value;
      if (out[row] !== value && isValidAt(data, row)) {
        throw unsupported('a time is too far off for the finer unit that another file has. Open this file alone.');
      }
    }
  }
  return out;
}
