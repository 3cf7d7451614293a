// Dates, times and spans, in the forms in which values are shown. Each parser gives nanoseconds.

import { civilFromDays, DAY, daysFromCivil, SECOND } from './calendar.ts';

/** As DuckDB compares intervals. */
export const MONTH = 30n * DAY;

const CLOCK = /^(-?)(\d{1,16}):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,9}))?)?$/;
const INSTANT =
  /^([+-]?\d{4,12})-(\d\d?)-(\d\d?)(?:[ T]([\d:.]+) ?(?:Z|UTC|([+-])(\d\d)(?::?(\d\d)(?::(\d\d))?)?)?)?$/i;
const SPAN_PART = /^([+-]?\d{1,20}) *([a-z]+?)s?\b */i;
const SPAN_UNITS = new Map([
  ['year', 12n * MONTH],
  ['month', MONTH],
  ['week', 7n * DAY],
  ['day', DAY],
  ['hour', 3600n * SECOND],
  ['minute', 60n * SECOND],
  ['second', SECOND],
  ['millisecond', 1_000_000n],
  ['microsecond', 1000n],
  ['nanosecond', 1n],
]);

/** `13:05` or `13:05:09.25`. */
export function parseClock(text: string): bigint | undefined {
  const match = CLOCK.exec(text);
  if (!match) return undefined;
  const [, sign, hours, minutes, seconds = 0, fraction = ''] = match;
  const size =
    ((BigInt(hours) * 60n + BigInt(minutes)) * 60n + BigInt(seconds)) * SECOND + BigInt(fraction.padEnd(9, '0'));
  return sign ? -size : size;
}

/** `2024-01-31`, then maybe a time, then maybe an offset. Without an offset it is UTC. */
export function parseInstant(text: string): bigint | undefined {
  const match = INSTANT.exec(text);
  if (!match) return undefined;
  const [year, month, day] = match.slice(1, 4).map(Number);
  const [clock = '00:00', sign, hours = 0, minutes = 0, seconds = 0] = match.slice(4);
  if (month < 1 || month > 12) return undefined;
  const days = daysFromCivil({ year, month, day });
  const time = parseClock(clock);
  if (civilFromDays(days).day !== day || time === undefined || time > DAY) return undefined;
  const offset = ((BigInt(hours) * 60n + BigInt(minutes)) * 60n + BigInt(seconds)) * SECOND;
  return BigInt(days) * DAY + time + (sign === '-' ? offset : -offset);
}

/** `90 minutes` or `1 year -3 days 04:05:06`. */
export function parseSpan(text: string): bigint | undefined {
  let rest = text;
  let total = 0n;
  for (let part = SPAN_PART.exec(rest); part; part = SPAN_PART.exec(rest)) {
    const unit = SPAN_UNITS.get(part[2].toLowerCase());
    if (!unit) return undefined;
    total += BigInt(part[1]) * unit;
    rest = rest.slice(part[0].length);
  }
  const clock = text && !rest ? 0n : parseClock(rest);
  return clock === undefined ? undefined : total + clock;
}
