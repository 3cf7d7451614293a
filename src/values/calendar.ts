import type { TimeUnit } from 'apache-arrow';

/** A day of the proleptic Gregorian calendar. As in ISO 8601, the year before 1 is 0. */
export interface CivilDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

// In nanoseconds.
export const SECOND = 1_000_000_000n;
export const DAY = 86_400n * SECOND;
export const nanosecondsIn = (unit: TimeUnit): bigint => 1000n ** BigInt(3 - unit);

/** The calendar repeats every 400 years, weekdays included. */
export const DAYS_IN_400_YEARS = 146_097;

const DAYS_FROM_YEAR_0_TO_1970 = 719_528;
const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];

const isLeap = (year: number): boolean => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);

function firstDayOf(year: number, month: number): number {
  const leapDays = Math.ceil(year / 4) - Math.ceil(year / 100) + Math.ceil(year / 400);
  const inYear = DAYS_BEFORE_MONTH[month - 1] + (month > 2 && isLeap(year) ? 1 : 0);
  return year * 365 + leapDays + inYear - DAYS_FROM_YEAR_0_TO_1970;
}

/** Days since 1970-01-01. A day past the end of its month runs on into the next. */
export const daysFromCivil = ({ year, month, day }: CivilDate): number => firstDayOf(year, month) + day - 1;

/** The date `days` after 1970-01-01; exact for any count that 64 bits of seconds can hold. */
export function civilFromDays(days: number): CivilDate {
  // The mean length of a year gives the year to within one.
  let year = 1971 + Math.floor(days / (DAYS_IN_400_YEARS / 400));
  while (firstDayOf(year, 1) > days) year--;
  let month = Math.min(12, Math.floor((days - firstDayOf(year, 1)) / 29) + 1);
  while (firstDayOf(year, month) > days) month--;
  return { year, month, day: days - firstDayOf(year, month) + 1 };
}
