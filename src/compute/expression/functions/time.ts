// Each function goes by the clock of its argument's own zone.

import { DataType, Duration, type Field, type Timestamp, TimeUnit } from 'apache-arrow';
import { isVariant } from '../../../arrow/variant-field.ts';
import { valuesType } from '../../../paths/field.ts';
import { DAY, SECOND } from '../../../values/calendar.ts';
import { typeLabel } from '../../../values/type-label.ts';
import { FilterError } from '../../language/filter-error.ts';
import {
  applyToFloats,
  calculate,
  calculateFloats,
  doublesToIntegers,
  fitted,
  rescaled,
  toDoubles,
} from '../../vector/arithmetic.ts';
import {
  firstDaysOf,
  floored,
  fromLocal,
  inUnits,
  localDays,
  modulo,
  monthsOf,
  tickOf,
  toLocal,
} from '../../vector/clock.ts';
import { markCompared } from '../../vector/compare.ts';
import type { Frame } from '../../vector/frame.ts';
import { BIGINT, DOUBLE, fieldOfType, overlay, type Vector } from '../../vector/vector.ts';
import { type Bound, type CalendarSpan, described } from '../bound.ts';
import { coerced, commonOf, constantOf, expecting, expectingInteger, familyName } from '../coerce.ts';
import { DATE, TIMESTAMP, TIMESTAMP_UTC, timestampField } from '../types.ts';
import { type Call, type Definition, type Definitions, strict } from './definition.ts';
import { arithmetic } from './numbers.ts';

const HOUR = 3600n * SECOND;

/** A date is taken as its midnight, and a timestamp gets a unit that is at least as fine as `unit`. */
function asTimestamp(given: Bound, unit = TimeUnit.SECOND): Bound {
  const arg = expecting(given, 'instant');
  const type = valuesType(arg.field);
  return coerced(
    arg,
    DataType.isTimestamp(type)
      ? timestampField(Math.max(type.unit, unit), type.timezone)
      : timestampField(Math.max(unit, TimeUnit.MICROSECOND)),
  );
}

const ofDays = (part: (frame: Frame, days: Vector) => Vector): Definition => [
  1,
  1,
  (arg) => strict([expecting(arg, 'instant')], BIGINT, (frame, instants) => part(frame, localDays(frame, instants))),
];

const dayOfMonth = (frame: Frame, days: Vector): Vector =>
  calculate(frame, days, '-', firstDaysOf(frame, monthsOf(frame, days)));

const CLOCK_UNITS: Record<string, bigint> = {
  millisecond: 1_000_000n,
  second: SECOND,
  minute: 60n * SECOND,
  hour: HOUR,
};
const byMonths =
  (count: bigint) =>
  (frame: Frame, days: Vector): Vector =>
    firstDaysOf(frame, floored(frame, monthsOf(frame, days), count));
/** 1 January 1970 was a Thursday, and a week starts on Monday. */
const DAY_UNITS: Record<string, (frame: Frame, days: Vector) => Vector> = {
  day: (_, days) => days,
  week: (frame, days) => calculate(frame, floored(frame, calculate(frame, days, '+', 3n), 7n), '-', 3n),
  month: byMonths(1n),
  quarter: byMonths(3n),
  year: byMonths(12n),
};

function truncate(part: Bound, given: Bound): Call {
  const unit = constantOf(part, 'string', 'the unit').toLowerCase().replace(/s$/, '');
  const units = Object.keys({ ...CLOCK_UNITS, ...DAY_UNITS });
  if (!units.includes(unit))
    throw new FilterError(part.at, `there is no unit \`${unit}\``, `There are ${units.join(', ')}.`);
  const arg = asTimestamp(given);
  const field = commonOf([arg]);
  const tick = tickOf(field);
  return strict([part, arg], field, (frame, _, instants) => {
    // Within a day, an instant keeps its offset, so the two hours that a clock shows twice stay apart.
    if (CLOCK_UNITS[unit])
      return fitted(
        frame,
        calculate(frame, instants, '-', modulo(frame, toLocal(frame, instants), CLOCK_UNITS[unit] / tick)),
        field,
      );
    return fromLocal(
      frame,
      calculate(frame, DAY_UNITS[unit](frame, localDays(frame, instants)), '*', DAY / tick),
      field,
    );
  });
}

/** The last day of a month stands in for one that the month lacks. */
function addMonths(frame: Frame, ticks: Vector, field: Field, count: bigint): Vector {
  const days = inUnits(frame, ticks, field, DAY);
  const months = calculate(frame, monthsOf(frame, days), '+', count);
  const moved = calculate(frame, firstDaysOf(frame, months), '+', dayOfMonth(frame, days));
  const last = calculate(frame, firstDaysOf(frame, calculate(frame, months, '+', 1n)), '-', 1n);
  overlay(frame, moved, { ...last, valid: markCompared(frame, moved, '>', last) });
  return calculate(frame, ticks, '+', calculate(frame, calculate(frame, moved, '-', days), '*', DAY / tickOf(field)));
}

/** Where the clock shows the new time twice, an instant keeps its offset. */
function movedOnClock(frame: Frame, instants: Vector, move: (local: Vector) => Vector): Vector {
  const { field } = instants;
  const before = toLocal(frame, instants);
  const local = fitted(frame, move(before), field);
  const kept = fitted(frame, calculate(frame, instants, '+', calculate(frame, local, '-', before)), field);
  if (before === instants) return kept;
  const moved = fromLocal(frame, local, field);
  overlay(frame, moved, {
    ...kept,
    valid: markCompared(frame, fitted(frame, toLocal(frame, kept), field), '=', local),
  });
  return moved;
}

function addSpan(given: Bound, sign: bigint, span: Bound, { months, days, nanoseconds }: CalendarSpan): Call {
  const arg = asTimestamp(
    given,
    [SECOND, 1_000_000n, 1000n, 1n].findIndex((unit) => nanoseconds % unit === 0n),
  );
  const field = commonOf([arg]);
  const tick = tickOf(field);
  return strict([arg, span], field, (frame, instants) => {
    let moved = instants;
    if (months) moved = movedOnClock(frame, moved, (local) => addMonths(frame, local, field, sign * months));
    if (days) moved = movedOnClock(frame, moved, (local) => calculate(frame, local, '+', (sign * days * DAY) / tick));
    return fitted(frame, calculate(frame, moved, '+', (sign * nanoseconds) / tick), field);
  });
}

const isDate = ({ field }: Bound): boolean => typeLabel(field) === 'date';
const isDuration = ({ field }: Bound): boolean => DataType.isDuration(valuesType(field));
const unitOf = (field: Field): TimeUnit => (valuesType(field) as Timestamp).unit;

function plusOrMinus(operator: '+' | '-', left: Bound, right: Bound): Call {
  const inTicks = (args: Bound[], field: Field): Call =>
    strict(args, field, (frame, a, b) => fitted(frame, calculate(frame, a, operator, b), field));
  const families = [left, right].map(familyName);
  if (!families.includes('instant') && !families.includes('span')) return arithmetic(operator, left, right);
  if (operator === '+' && families[1] === 'instant' && families[0] !== 'instant')
    return plusOrMinus(operator, right, left);
  if (isDuration(right) && !isDuration(left)) {
    if (right.kind === 'constant' && right.span) return addSpan(left, operator === '+' ? 1n : -1n, right, right.span);
    const instants = asTimestamp(left, unitOf(right.field));
    return inTicks([instants, coerced(right, fieldOfType(new Duration(unitOf(instants.field))))], commonOf([instants]));
  }
  if (isDate(left) && DataType.isInt(valuesType(right.field))) return inTicks([left, right], DATE);
  const common = commonOf([left, right]);
  if (isDuration(left))
    return inTicks(
      [left, right].map((arg) => coerced(arg, common)),
      common,
    );
  if (operator === '+')
    throw new FilterError(
      right.at,
      `${described(right)}, which cannot be added to a time`,
      "Add an interval, such as `interval '36 hours'`.",
    );
  if (typeLabel(common) === 'date')
    return inTicks(
      [left, right].map((arg) => coerced(arg, common)),
      BIGINT,
    );
  const sides = [left, right].map((arg) => asTimestamp(coerced(arg, common)));
  return inTicks(sides, fieldOfType(new Duration(unitOf(sides[0].field))));
}

const hasTicks = (arg: Bound): boolean => isDuration(arg) || familyName(arg) === 'time';
const withTicks = (arg: Bound): Bound => (hasTicks(arg) ? arg : expecting(arg, 'instant'));

const hour = (arg: Bound): Call =>
  strict([familyName(arg) === 'time' ? arg : expecting(arg, 'instant')], BIGINT, (frame, ticks) =>
    modulo(frame, inUnits(frame, toLocal(frame, ticks), ticks.field, HOUR), 24n),
  );

function epoch(given: Bound): Call {
  return strict([withTicks(given)], DOUBLE, (frame, ticks) => {
    const tick = tickOf(ticks.field);
    const counts = toDoubles(frame, { ...ticks, field: BIGINT });
    return tick >= SECOND
      ? calculateFloats(frame, counts, '*', Number(tick / SECOND))
      : calculateFloats(frame, counts, '//', Number(SECOND / tick));
  });
}

/** Of a number it makes a timestamp, and of a time its milliseconds. */
function epochMilliseconds(given: Bound): Call {
  if (familyName(given) === 'number' || isVariant(given.field))
    return strict([expectingInteger(given)], TIMESTAMP, (frame, counts) =>
      fitted(frame, calculate(frame, counts, '*', 1000n), TIMESTAMP),
    );
  return strict([withTicks(given)], BIGINT, (frame, ticks) =>
    fitted(frame, rescaled(frame, ticks, tickOf(ticks.field), 1_000_000n, 'round'), BIGINT),
  );
}

const toTimestamp = (seconds: Bound): Call =>
  strict([coerced(expecting(seconds, 'number'), DOUBLE)], TIMESTAMP_UTC, (frame, doubles) =>
    fitted(
      frame,
      doublesToIntegers(frame, applyToFloats(frame, 'nearest', calculateFloats(frame, doubles, '*', 1e6))),
      TIMESTAMP_UTC,
    ),
  );

export const TIME_FUNCTIONS: Definitions = {
  '+': [2, 2, (left, right) => plusOrMinus('+', left, right)],
  '-': [2, 2, (left, right) => plusOrMinus('-', left, right)],
  date_trunc: [2, 2, truncate],
  year: ofDays((frame, days) => calculate(frame, calculate(frame, monthsOf(frame, days), 'floor', 12n), '+', 1970n)),
  month: ofDays((frame, days) => calculate(frame, modulo(frame, monthsOf(frame, days), 12n), '+', 1n)),
  day: ofDays((frame, days) => calculate(frame, dayOfMonth(frame, days), '+', 1n)),
  dayofweek: ofDays((frame, days) => modulo(frame, calculate(frame, days, '+', 4n), 7n)),
  hour: [1, 1, hour],
  epoch: [1, 1, epoch],
  epoch_ms: [1, 1, epochMilliseconds],
  to_timestamp: [1, 1, toTimestamp],
};
