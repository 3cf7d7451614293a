// Values of a leaf, in the type that its table has, which is nearly always the wider.

import { type Data, DataType, DateUnit, Precision } from 'apache-arrow';
import { makeArray, withParts } from '../arrow/array.ts';
import { validityOf } from '../arrow/bitmap.ts';
import { isBytes } from '../arrow/fields.ts';
import { halfToNumber } from '../arrow/half.ts';
import { evenOffsets } from '../arrow/offsets.ts';
import { isValidAt } from '../arrow/take-indices.ts';
import { unsupported } from '../errors.ts';
import type { Scalar } from '../table/zone-maps.ts';
import { integerAt } from '../values/read.ts';
import { divisorOf, isNarrowing, narrowNumbers } from './narrow.ts';
import { typeKey } from './type-key.ts';

/** Whether `widen` gives each value exactly, or else an error. Which zone a timestamp has is for its table to say. */
export function convertsTo(from: DataType, to: DataType): boolean {
  if (isBytes(to)) return isBytes(from) || (DataType.isBinary(to) && DataType.isFixedSizeBinary(from));
  if (DataType.isInt(to)) return DataType.isInt(from);
  if (DataType.isFloat(to))
    return DataType.isFloat(from) || (DataType.isInt(from) && to.precision === Precision.DOUBLE);
  if (DataType.isDecimal(to)) return DataType.isInt(from) || DataType.isDecimal(from);
  if (DataType.isTimestamp(to))
    return DataType.isTimestamp(from) || (DataType.isDate(from) && from.unit === DateUnit.DAY);
  return DataType.isTime(to) ? DataType.isTime(from) : !to.children && typeKey(from) === typeKey(to);
}

/** What one of `from`'s units is in those of `to`. */
function factorOf(from: DataType, to: DataType): bigint {
  if (DataType.isDecimal(to)) return 10n ** BigInt(Math.max(0, to.scale - (DataType.isDecimal(from) ? from.scale : 0)));
  if (DataType.isDate(from) && DataType.isDate(to)) return from.unit === to.unit ? 1n : 86_400_000n;
  if (DataType.isDate(from) && DataType.isTimestamp(to)) return 86_400n * 1000n ** BigInt(to.unit);
  return 'unit' in from && 'unit' in to ? 1000n ** BigInt(Math.max(0, Number(to.unit) - Number(from.unit))) : 1n;
}

/** Undefined for an integer that a float may round, so that no bound hides the error of reading it. */
export function widenScalar(value: Scalar, from: DataType, to: DataType): Scalar | undefined {
  if (typeof value !== 'bigint') return value;
  const divisor = divisorOf(from, to);
  if (!DataType.isFloat(to)) return value % divisor === 0n ? (value / divisor) * factorOf(from, to) : undefined;
  return Number.isSafeInteger(Number(value)) ? Number(value) : undefined;
}

/** The value of `from` that widens to `value`, unless it is plain that there is none. */
export function narrowScalar(value: Scalar, from: DataType, to: DataType): Scalar | undefined {
  if (typeof value === 'number' && DataType.isInt(from)) return Number.isInteger(value) ? BigInt(value) : undefined;
  if (typeof value !== 'bigint') return value;
  const factor = factorOf(from, to);
  return value % factor === 0n ? (value / factor) * divisorOf(from, to) : undefined;
}

export function widen(data: Data, to: DataType): Data {
  const { type: from, offset, length, nullCount, stride, values } = data;
  const isSameUnit = DataType.isTimestamp(from) && DataType.isTimestamp(to) && from.unit === to.unit;
  if (isSameUnit || isBytes(from)) return withParts(data, { type: to });
  const validity = validityOf(data);
  if (DataType.isBinary(to))
    return makeArray({ type: to, offset, length, nullCount, validity, offsets: evenOffsets(length, stride), values });
  return makeArray({ type: to, offset, length, nullCount, validity, values: widenNumbers(data, to) });
}

function widenNumbers(data: Data, to: DataType): Data['values'] {
  const { type: from, length, stride, values } = data;
  const factor = factorOf(from, to);
  if (isNarrowing(from, to)) return narrowNumbers(data, to, factor);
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
  } else if (DataType.isFloat(to) && isBig(values)) {
    for (let row = 0; row < length; row++) {
      out[row] = Number(values[row]);
      if (!Number.isSafeInteger(out[row]) && BigInt(out[row]) !== values[row] && isValidAt(data, row)) {
        throw unsupported(
          `the integer ${values[row]} has no exact float64, which its column is in another file`,
          'Open this file alone.',
        );
      }
    }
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
        throw unsupported('a time is too far off for the finer unit that its table has', 'Open this file alone.');
      }
    }
  }
  return out;
}
