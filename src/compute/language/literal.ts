// Puts a literal into the units of the values that it is compared with.

import { DataType, DateUnit, type Field, Precision } from 'apache-arrow';
import { Extension, extensionOf } from '../../arrow/extension.ts';
import { roundToHalf } from '../../arrow/half.ts';
import { utf8 } from '../../io/utf8.ts';
import { valuesType } from '../../paths/field.ts';
import type { Scalar } from '../../table/zone-maps.ts';
import { DAY, nanosecondsIn } from '../../values/calendar.ts';
import { parseClock, parseInstant, parseSpan } from '../../values/parse-temporal.ts';
import { INFINITE_DAYS, INFINITE_TICKS } from '../../values/temporal-text.ts';
import { BEYOND, divide, parseExact, scaled } from './exact-number.ts';
import type { Literal } from './syntax.ts';

/** The nearest values of the type at or below, and at or above. Booleans count as 0n and 1n. */
export type Bracket = readonly [floor: Scalar, ceiling: Scalar];

const exactly = (value: Scalar): Bracket => [value, value];

/**
 * Undefined if the literal is of another kind than the field's values.
 * With `coerces`, a string may stand for a number, a boolean or bytes. Bytes can always stand for text.
 */
export function bracketOf(literal: Literal, field: Field, coerces: boolean): Bracket | undefined {
  const type = valuesType(field);
  const isBinary = DataType.isBinary(type) || DataType.isFixedSizeBinary(type);
  switch (literal.kind) {
    case 'null':
      return undefined;
    case 'boolean':
      return DataType.isBool(type) ? exactly(BigInt(literal.value)) : undefined;
    case 'number':
      return numberBracket(literal.text, type);
    case 'bytes':
      return isBinary || DataType.isUtf8(type) ? exactly(fromHex(literal.hex)) : undefined;
    case 'string': {
      if (extensionOf(field) === Extension.uuid) return uuidBracket(literal.text);
      if (DataType.isUtf8(type) || (coerces && isBinary)) return exactly(utf8(literal.text));
      const text = literal.text.trim();
      return temporalBracket(text, type) ?? (coerces ? coerced(text.toLowerCase(), type) : undefined);
    }
  }
}

const fromHex = (hex: string): Uint8Array => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

function uuidBracket(text: string): Bracket | undefined {
  const hex = text.replaceAll('-', '');
  return /^[\da-f]{32}$/i.test(hex) ? exactly(fromHex(hex)) : undefined;
}

/** The value that stands for `infinity` in a type of dates or timestamps. */
export function infinityOf(type: DataType): bigint | undefined {
  if (DataType.isTimestamp(type)) return INFINITE_TICKS;
  return DataType.isDate(type) && type.unit === DateUnit.DAY ? BigInt(INFINITE_DAYS) : undefined;
}

function coerced(text: string, type: DataType): Bracket | undefined {
  const infinity = /^-?infinity$/.test(text) ? infinityOf(type) : undefined;
  if (infinity) return exactly(text === 'infinity' ? infinity : -infinity);
  if (DataType.isBool(type)) return ['true', 'false'].includes(text) ? exactly(BigInt(text === 'true')) : undefined;
  const number = text.replace(/^nan$/, 'NaN').replace(/^\+?(-?)inf(inity)?$/, '$1Infinity');
  return number !== text || parseExact(text) ? numberBracket(number, type) : undefined;
}

function numberBracket(text: string, type: DataType): Bracket | undefined {
  if (DataType.isFloat(type)) {
    const round = { [Precision.HALF]: roundToHalf, [Precision.SINGLE]: Math.fround, [Precision.DOUBLE]: Number };
    return exactly(round[type.precision](Number(text)));
  }
  if (!DataType.isInt(type) && !DataType.isDecimal(type)) return undefined;
  const number = parseExact(text);
  if (!number) return exactly(text === '-Infinity' ? -BEYOND : BEYOND);
  return scaled(number, DataType.isDecimal(type) ? type.scale : 0);
}

function temporalBracket(text: string, type: DataType): Bracket | undefined {
  const inUnits = (nanoseconds: bigint | undefined, unit: bigint): Bracket | undefined =>
    nanoseconds === undefined ? undefined : divide(nanoseconds, unit);
  if (DataType.isDate(type)) return inUnits(parseInstant(text), type.unit === DateUnit.DAY ? DAY : 1_000_000n);
  if (DataType.isTimestamp(type)) return inUnits(parseInstant(text), nanosecondsIn(type.unit));
  if (DataType.isTime(type)) return inUnits(parseClock(text), nanosecondsIn(type.unit));
  if (DataType.isDuration(type)) return inUnits(parseSpan(text), nanosecondsIn(type.unit));
  return DataType.isInterval(type) ? inUnits(parseSpan(text), 1n) : undefined;
}

/** A literal that the field would take, for an error message; undefined if it takes none. */
export function exampleFor(field: Field): string | undefined {
  if (extensionOf(field) === Extension.uuid) return "'123e4567-e89b-12d3-a456-426614174000'";
  const texts = ['true', '12.5', '2024-01-31 13:05:09', '1 day 02:00:00', '13:05:09'];
  const type = valuesType(field);
  if (DataType.isUtf8(type)) return "'text'";
  if (DataType.isBinary(type) || DataType.isFixedSizeBinary(type)) return "x'00ff'";
  if (DataType.isDate(type)) return "'2024-01-31'";
  const temporal = texts.find((text) => temporalBracket(text, type));
  return temporal ? `'${temporal}'` : texts.find((text) => coerced(text, type));
}
