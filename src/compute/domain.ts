// The one classification of scalar types, for filters, sorts and statistics.

import { DataType, DateUnit, type Field, type TimeUnit } from 'apache-arrow';
import { Extension, extensionOf } from '../arrow/extension.ts';
import { valuesType } from '../paths/field.ts';
import { DAY, nanosecondsIn } from '../values/calendar.ts';

/** A value that has an order: a number for floats, else a bigint in the type's own units. */
export type Amount = number | bigint;

export const compareAmounts = (a: Amount, b: Amount): number => (a < b ? -1 : a > b ? 1 : 0);
export const lesser = <T extends Amount>(a: T, b: T): T => (compareAmounts(a, b) <= 0 ? a : b);
export const greater = <T extends Amount>(a: T, b: T): T => (compareAmounts(a, b) >= 0 ? a : b);

export type NumberDomain =
  | { readonly kind: 'boolean' }
  | { readonly kind: 'float'; readonly width: number }
  /** Decimals too. One that `isWide` may not fit in 64 bits. */
  | { readonly kind: 'integer'; readonly scale: number; readonly isWide?: boolean; readonly isUint64?: boolean }
  | { readonly kind: 'date'; readonly ticksPerDay: bigint }
  | { readonly kind: 'time' | 'duration' | 'timestamp'; readonly unit: TimeUnit; readonly zone?: string | null };

/** `digits` are numbers, as text, that no double can stand for. */
export type BytesDomain = { readonly kind: 'text' | 'binary' | 'uuid' | 'digits' } | IntervalDomain;

interface IntervalDomain {
  readonly kind: 'interval';
  readonly field: Field;
}

export type Domain = NumberDomain | BytesDomain;

export const INTEGERS: NumberDomain = { kind: 'integer', scale: 0 };
export const DOUBLES: NumberDomain = { kind: 'float', width: 8 };

/** An i64 holds any number of this many digits. */
const NARROW_DIGITS = 18;

export const isBytes = (domain: Domain): domain is BytesDomain =>
  ['text', 'binary', 'uuid', 'digits', 'interval'].includes(domain.kind);

/** Undefined for a type that holds other values, or none. */
export function domainOf(field: Field): Domain | undefined {
  const type = valuesType(field);
  if (DataType.isBool(type)) return { kind: 'boolean' };
  if (DataType.isFloat(type)) return { kind: 'float', width: 2 << type.precision };
  if (DataType.isInt(type)) return { kind: 'integer', scale: 0, isUint64: type.bitWidth === 64 && !type.isSigned };
  if (DataType.isDecimal(type)) return { kind: 'integer', scale: type.scale, isWide: type.precision > NARROW_DIGITS };
  if (DataType.isDate(type)) return { kind: 'date', ticksPerDay: type.unit === DateUnit.DAY ? 1n : 86_400_000n };
  if (DataType.isTime(type)) return { kind: 'time', unit: type.unit };
  if (DataType.isDuration(type)) return { kind: 'duration', unit: type.unit };
  if (DataType.isTimestamp(type)) return { kind: 'timestamp', unit: type.unit, zone: type.timezone };
  if (DataType.isInterval(type)) return { kind: 'interval', field };
  if (DataType.isUtf8(type)) return { kind: 'text' };
  if (DataType.isBinary(type)) return { kind: 'binary' };
  if (!DataType.isFixedSizeBinary(type)) return undefined;
  return { kind: type.byteWidth === 16 && extensionOf(field) === Extension.uuid ? 'uuid' : 'binary' };
}

/** Undefined for what is not a date or a time. */
export function nanosPerTick(domain: Domain): bigint | undefined {
  if (domain.kind === 'date') return DAY / domain.ticksPerDay;
  return 'unit' in domain ? nanosecondsIn(domain.unit) : undefined;
}
