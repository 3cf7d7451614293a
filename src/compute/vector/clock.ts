// Dates and timestamps as the clock of their own zone shows them.

import type { Field, Timestamp } from 'apache-arrow';
import { firstPassing } from '../../io/ranges.ts';
import { valuesType } from '../../paths/field.ts';
import { DAY, SECOND } from '../../values/calendar.ts';
import { EARLIEST, SETTLED, zoneOffset } from '../../values/time-zone.ts';
import { calculate, fitted, rescaled } from './arithmetic.ts';
import { familyOf } from './family.ts';
import type { Frame } from './frame.ts';
import { BIGINT, newVector, type Vector } from './vector.ts';

/** Offsets are looked up for this many seconds at a time, about a year. */
const ERA_SECONDS = 2 ** 25;
/** No zone has changed its offset and changed it back within this, about three days. */
const STEP_SECONDS = 2 ** 18;

type Period = readonly [start: number, offset: number];

const eras = new Map<string, Period[]>();

/** The offset at the start of an era, and each change within it. */
function periodsIn(zone: string, era: number): Period[] {
  const known = eras.get(`${zone} ${era}`);
  if (known) return known;
  const offsetAt = (second: number): number => zoneOffset(zone, BigInt(second));
  const periods: Period[] = [[era * ERA_SECONDS, offsetAt(era * ERA_SECONDS)]];
  for (let from = era * ERA_SECONDS; from < (era + 1) * ERA_SECONDS; from += STEP_SECONDS) {
    const [, before] = periods[periods.length - 1];
    if (offsetAt(from + STEP_SECONDS) === before) continue;
    const start = from + firstPassing(STEP_SECONDS, (later) => offsetAt(from + later) !== before);
    periods.push([start, offsetAt(start)]);
  }
  eras.set(`${zone} ${era}`, periods);
  return periods;
}

/** In nanoseconds, of any date, time or duration. */
export const tickOf = (field: Field): bigint => familyOf(field)?.factor ?? 1n;

/** Counts whole units of so many nanoseconds, rounding down. */
export const inUnits = (frame: Frame, ticks: Vector, field: Field, unit: bigint): Vector =>
  fitted(frame, rescaled(frame, ticks, tickOf(field), unit, 'floor'), BIGINT);

/**
 * The offset of `field`'s zone in its ticks, at instants or at times of the local clock. A time that the clock shows
 * twice is the later, and one that it skips has the offset from before. Undefined if there is none.
 */
function offsetsOf(frame: Frame, ticks: Vector, field: Field, isLocal: boolean): Vector | undefined {
  const zone = (valuesType(field) as Timestamp).timezone;
  if (!zone || zone === 'UTC') return undefined;
  const { kernels, length } = frame;
  const [seconds, out] = [inUnits(frame, ticks, field, SECOND), newVector(frame, BIGINT, ticks.valid)];
  kernels.foldSeconds(seconds.values, length, EARLIEST, SETTLED, out.values);
  // Only the eras that hold a row are looked up, and their neighbours, into which an offset may reach.
  const [first, last] = [EARLIEST, SETTLED + (400n * 366n * DAY) / SECOND].map(
    (second) => Math.floor(Number(second) / ERA_SECONDS) - 1,
  );
  const marks = frame.resized(last - first + 3);
  const eraOfRow = calculate(frame, calculate(frame, out, 'floor', BigInt(ERA_SECONDS)), '-', BigInt(first));
  const [numbers, used] = [frame.slots(4), marks.filled(0)];
  kernels.resizeIntegers(eraOfRow.values, 8, true, out.valid, length, numbers, 4);
  kernels.markParents(out.valid, numbers, length, used);
  const isUsed = marks.copyOut(used);
  const periods = [...isUsed.keys()].flatMap((era) =>
    isUsed[era - 1] || isUsed[era] || isUsed[era + 1] ? periodsIn(zone, first + era) : [],
  );
  const starts = frame.load(BigInt64Array.from(periods, ([start, offset]) => BigInt(start + (isLocal ? offset : 0))));
  const offsets = frame.load(BigInt64Array.from(periods, ([, offset]) => (BigInt(offset) * SECOND) / tickOf(field)));
  kernels.offsetsAt(out.values, length, starts, offsets, periods.length, out.values);
  return out;
}

/** The ticks that the clock shows. */
export function toLocal(frame: Frame, instants: Vector): Vector {
  const offsets = offsetsOf(frame, instants, instants.field, false);
  return offsets ? calculate(frame, instants, '+', offsets) : instants;
}

export function fromLocal(frame: Frame, ticks: Vector, field: Field): Vector {
  const offsets = offsetsOf(frame, ticks, field, true);
  return fitted(frame, offsets ? calculate(frame, ticks, '-', offsets) : ticks, field);
}

export const localDays = (frame: Frame, instants: Vector): Vector =>
  inUnits(frame, toLocal(frame, instants), instants.field, DAY);

/** Months since the start of 1970. */
export function monthsOf(frame: Frame, days: Vector): Vector {
  const out = newVector(frame, BIGINT, days.valid);
  frame.kernels.monthsOfDays(days.values, frame.length, out.values);
  return out;
}

export function firstDaysOf(frame: Frame, months: Vector): Vector {
  const out = newVector(frame, BIGINT, months.valid);
  frame.kernels.firstDaysOfMonths(fitted(frame, months, BIGINT).values, frame.length, out.values);
  return out;
}

/** Down to a multiple of `step`. */
export const floored = (frame: Frame, vector: Vector, step: bigint): Vector =>
  step > 1n ? calculate(frame, calculate(frame, vector, 'floor', step), '*', step) : vector;

/** From 0 up to `step`. */
export const modulo = (frame: Frame, vector: Vector, step: bigint): Vector =>
  calculate(frame, vector, '-', floored(frame, vector, step));
