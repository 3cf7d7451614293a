// A pandas period is stored as a count of its unit from 1970. See https://pandas.pydata.org/docs/user_guide/timeseries.html

import { TimeUnit } from 'apache-arrow';
import { civilFromDays, DAY, nanosecondsIn, SECOND } from '../calendar.ts';
import { parseInstant } from '../parse-temporal.ts';
import { dateText, floorDivide, timestampText } from '../temporal-text.ts';

interface Unit {
  text(ordinal: bigint): string;
  /** Of the period whose text starts with this instant, in nanoseconds. */
  ordinalAt(instant: bigint): bigint;
}

const WEEKDAYS = ['SUN', 'MON', 'TUE', 'WED', 'THU', 'FRI', 'SAT'];
/** Past this many days or months, a number no longer counts exactly. */
const MAX_CALENDAR_ORDINAL = 10n ** 12n;

const dayText = (day: bigint): string => dateText(Number(day));

function partOfYear(parts: number, suffix: (part: number) => string): Unit {
  return {
    text(ordinal) {
      const years = Math.floor(Number(ordinal) / parts);
      return `${1970 + years}${suffix(Number(ordinal) - years * parts + 1)}`;
    },
    ordinalAt(instant) {
      const { year, month } = civilFromDays(Number(floorDivide(instant, DAY)));
      return BigInt((year - 1970) * parts + month - 1);
    },
  };
}

function clock(nanoseconds: bigint, unit: TimeUnit, suffix = (text: string): string => text): Unit {
  const ticks = nanoseconds / nanosecondsIn(unit);
  return {
    text: (ordinal) => suffix(timestampText(ordinal * ticks, unit)),
    ordinalAt: (instant) => floorDivide(instant, nanoseconds),
  };
}

/** `lastDay` counts from Sunday. */
function week(lastDay: bigint): Unit {
  return {
    text: (ordinal) => `${dayText(ordinal * 7n + lastDay - 10n)}/${dayText(ordinal * 7n + lastDay - 4n)}`,
    ordinalAt: (instant) => floorDivide(floorDivide(instant, DAY) + 10n - lastDay, 7n),
  };
}

// 1970 starts on a Thursday, three days into its week.
const BUSINESS_DAY: Unit = {
  text: (ordinal) => dayText(ordinal + 2n * floorDivide(ordinal + 3n, 5n)),
  ordinalAt: (instant) => floorDivide(instant, DAY) - 2n * floorDivide(floorDivide(instant, DAY) + 3n, 7n),
};

const withoutSeconds = (text: string): string => text.slice(0, -3);

/** By the names of pandas 2.2 and those before it. */
const UNITS: readonly [RegExp, (anchor: string) => Unit][] = [
  [/^[YA]$/, () => partOfYear(1, () => '')],
  [/^Q$/, () => partOfYear(4, (quarter) => `Q${quarter}`)],
  [/^M$/, () => partOfYear(12, (month) => `-${String(month).padStart(2, '0')}`)],
  [/^W$/, (anchor) => week(BigInt(Math.max(0, WEEKDAYS.indexOf(anchor))))],
  [/^B$/, () => BUSINESS_DAY],
  [/^D$/, () => ({ text: dayText, ordinalAt: (instant) => floorDivide(instant, DAY) })],
  [/^[hH]$/, () => clock(3600n * SECOND, TimeUnit.SECOND, withoutSeconds)],
  [/^(min|T)$/, () => clock(60n * SECOND, TimeUnit.SECOND, withoutSeconds)],
  [/^[sS]$/, () => clock(SECOND, TimeUnit.SECOND)],
  [/^(ms|L)$/, () => clock(1_000_000n, TimeUnit.MILLISECOND)],
  [/^(us|U)$/, () => clock(1000n, TimeUnit.MICROSECOND)],
  [/^(ns|N)$/, () => clock(1n, TimeUnit.NANOSECOND)],
];

/** A period's text as a date, in which a quarter stands for the month of its number. */
const asInstant = (name: string): string =>
  name
    .split('/')[0]
    .replace('Q', '-')
    .replace(/^\d+$/, '$&-01')
    .replace(/^\d+-\d+$/, '$&-01');

interface PeriodNaming {
  nameOf(ordinal: bigint): string | undefined;
  storedOf(name: string): bigint | undefined;
  readonly examples: readonly string[];
}

/** `frequency` is such as `M`, `2D` or `W-SUN`. A multiple counts in its plain unit. Undefined if it is not known. */
export function periodNaming(frequency: string): PeriodNaming | undefined {
  const [name, anchor] = frequency.replace(/^\d+/, '').split('-');
  const unit = UNITS.find(([names]) => names.test(name))?.[1](anchor);
  if (!unit) return undefined;
  const isCounted = (ordinal: bigint): boolean =>
    /^([mun]s|[LUN])$/.test(name) || (ordinal < MAX_CALENDAR_ORDINAL && ordinal > -MAX_CALENDAR_ORDINAL);
  function storedOf(text: string): bigint | undefined {
    const instant = parseInstant(asInstant(text));
    const ordinal = instant === undefined ? undefined : unit?.ordinalAt(instant);
    return ordinal !== undefined && unit?.text(ordinal) === text ? ordinal : undefined;
  }
  return {
    // The least int64 is NaT.
    nameOf: (ordinal) => (ordinal > -(2n ** 63n) && isCounted(ordinal) ? unit.text(ordinal) : undefined),
    storedOf,
    examples: [unit.text(unit.ordinalAt(19_723n * DAY))],
  };
}
