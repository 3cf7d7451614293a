// Bins of the clock and the calendar, in UTC.

import { civilFromDays, DAY, daysFromCivil, SECOND } from '../../../values/calendar.ts';
import { floorDivide } from '../../../values/temporal-text.ts';
import { inUnitsOf } from '../decimal.ts';
import { stepAt } from './decimal-grid.ts';
import type { Grid } from './grid.ts';

const WEEK = 7n * DAY;

const decimalStep = (level: number): bigint => inUnitsOf(stepAt(level), 0);

/** In nanoseconds. The levels after these count months. */
const FIXED_STEPS = [
  ...Array.from({ length: 27 }, (_, level) => decimalStep(level)),
  ...[1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 10_800, 21_600, 43_200].map(
    (seconds) => BigInt(seconds) * SECOND,
  ),
  DAY,
  2n * DAY,
  WEEK,
];

function monthsAt(level: number): bigint {
  const rank = level - FIXED_STEPS.length;
  return rank < 3 ? [1n, 3n, 6n][rank] : 12n * decimalStep(rank - 3);
}

/** 1970 began on a Thursday, and weeks begin on Monday. */
const startOf = (step: bigint): bigint => (step === WEEK ? -3n * DAY : 0n);

function indexAt(level: number, nanos: bigint): bigint {
  const step = FIXED_STEPS[level];
  if (step) return floorDivide(nanos - startOf(step), step);
  const { year, month } = civilFromDays(Number(floorDivide(nanos, DAY)));
  return floorDivide(BigInt(year * 12 + month - 1), monthsAt(level));
}

function edgeAt(level: number, index: bigint): bigint {
  const step = FIXED_STEPS[level];
  if (step) return startOf(step) + index * step;
  const months = Number(index * monthsAt(level));
  const year = Math.floor(months / 12);
  return BigInt(daysFromCivil({ year, month: months - 12 * year + 1, day: 1 })) * DAY;
}

function nests(level: number): boolean {
  const step = FIXED_STEPS[level];
  if (!step) return [1, 2].every((ahead) => monthsAt(level + ahead) % monthsAt(level) === 0n);
  return DAY % step === 0n && FIXED_STEPS.slice(level).every((wider) => wider % step === 0n);
}

/** For values that count ticks of `tick` nanoseconds. */
export function calendarGrid(tick: bigint, isDate: boolean): Grid {
  const edge = (level: number, index: bigint): bigint => edgeAt(level, index) / tick;
  return {
    finest: () => FIXED_STEPS.indexOf(isDate ? DAY : tick),
    nests,
    indexOf: (level, value) => indexAt(level, BigInt(value) * tick),
    parentOf: (level, index, higher) => indexAt(higher, edgeAt(level, index)),
    edge,
  };
}
