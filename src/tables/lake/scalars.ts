// Single values as the logs write them: partition values, defaults and bounds.

import { DataType, type Field, Precision } from 'apache-arrow';
import { isBytes } from '../../arrow/fields.ts';
import { repeated } from '../../conform/constants.ts';
import { utf8 } from '../../io/utf8.ts';
import type { Scalar } from '../../table/zone-maps.ts';
import { DAY, nanosecondsIn } from '../../values/calendar.ts';
import { plainText } from '../../values/json.ts';
import { parseClock, parseInstant } from '../../values/parse-temporal.ts';
import { valueAt } from '../../values/read.ts';

const NUMBER = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i;
const NON_FINITE = /^([+-]?)(?:(inf|infinity)|nan)$/i;

/** The nanoseconds in a unit of a date, a time or a timestamp. */
export const nanosIn = (type: DataType): bigint =>
  DataType.isTime(type) || DataType.isTimestamp(type) ? nanosecondsIn(type.unit) : DAY;

/** A decimal number in units of its last place, rounded toward zero. */
export function parseDecimal(text: string, scale: number): { unscaled: bigint; isExact: boolean } | undefined {
  const match = NUMBER.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = '', exponent = '0'] = match;
  const digits = BigInt(`${sign}${whole}${fraction}`);
  const shift = scale + Number(exponent) - fraction.length;
  const power = 10n ** BigInt(Math.abs(shift));
  return shift >= 0
    ? { unscaled: digits * power, isExact: true }
    : { unscaled: digits / power, isExact: digits % power === 0n };
}

function parseFloat64(text: string): number | undefined {
  const [, sign, infinity] = NON_FINITE.exec(text) ?? [];
  if (sign !== undefined) return infinity ? Number(`${sign}Infinity`) : Number.NaN;
  return NUMBER.test(text) ? Number(text) : undefined;
}

/** Undefined unless the text is exactly a value of the type. A timestamp with no offset is taken as UTC. */
export function parseScalar(text: string, type: DataType): Scalar | undefined {
  if (isBytes(type)) return utf8(text);
  if (DataType.isBool(type)) return /^(true|false)$/i.test(text) ? text.length === 4 : undefined;
  if (DataType.isFloat(type)) {
    const value = parseFloat64(text);
    return value !== undefined && type.precision === Precision.SINGLE ? Math.fround(value) : value;
  }
  if (DataType.isInt(type) || DataType.isDecimal(type)) {
    const number = parseDecimal(text, DataType.isDecimal(type) ? type.scale : 0);
    return number?.isExact ? fitted(number.unscaled, type) : undefined;
  }
  const isInstant = DataType.isDate(type) || DataType.isTimestamp(type);
  const nanos = DataType.isTime(type) ? parseClock(text) : isInstant ? parseInstant(text) : undefined;
  return nanos !== undefined && nanos % nanosIn(type) === 0n ? fitted(nanos / nanosIn(type), type) : undefined;
}

/** `value`, unless it has more bits than the type. */
export function fitted(value: bigint, type: DataType): bigint | undefined {
  const bits = DataType.isDecimal(type) ? type.bitWidth : 8 * type.ArrayType.BYTES_PER_ELEMENT;
  return BigInt.asIntN(bits, value) === value ? value : undefined;
}

export const scalarText = (field: Field, value: Scalar | undefined): string =>
  plainText(valueAt(field, repeated(field.type, value, 1), 0));
