// Each function gives the mask of the valid rows that pass.

import type { Scalar } from '../../table/zone-maps.ts';
import type { Operator } from '../language/syntax.ts';
import type { Frame } from './frame.ts';
import { markLike } from './like.ts';
import { both } from './masks.ts';
import { vectorOfScalars } from './scalars.ts';
import type { Interval, ValueSet } from './value-set.ts';
import { SlotKind, slotKindOf, type Vector } from './vector.ts';

/** The orders for which an operator holds: 1 for below, 2 for equal and 4 for above. */
const ORDERS: Record<Operator, number> = { '<': 1, '=': 2, '<=': 3, '>': 4, '<>': 5, '>=': 6 };
const MAX_INTEGER = 2n ** 63n - 1n;

/** The two have one kind of slot and one unit. */
export function markCompared(frame: Frame, left: Vector, operator: Operator, right: Vector): number {
  const [valid, out] = [both(frame, left.valid, right.valid), frame.slots(1)];
  frame.kernels.compareSlots(
    slotKindOf(left.field),
    left.values,
    right.values,
    false,
    ORDERS[operator],
    valid,
    frame.length,
    out,
  );
  return out;
}

/** -1 or 1 for an integer that is below or above all that the slots can hold. */
function sideOf({ field }: Vector, value: Scalar): number {
  if (typeof value !== 'bigint' || slotKindOf(field) !== SlotKind.integer) return 0;
  return value > MAX_INTEGER ? 1 : value < ~MAX_INTEGER ? -1 : 0;
}

export function markAgainst(frame: Frame, vector: Vector, operator: Operator, value: Scalar): number {
  const { field, values, valid } = vector;
  const side = sideOf(vector, value);
  if (side !== 0) return ORDERS[operator] & (side > 0 ? 1 : 4) ? valid : frame.filled(0);
  const [bound, out] = [vectorOfScalars(frame, field, [value]).values, frame.slots(1)];
  frame.kernels.compareSlots(slotKindOf(field), values, bound, true, ORDERS[operator], valid, frame.length, out);
  return out;
}

export function markWithin(frame: Frame, vector: Vector, { low, high }: Interval): number {
  const valid = low ? markAgainst(frame, vector, low.isOpen ? '>' : '>=', low.value) : vector.valid;
  return high ? markAgainst(frame, { ...vector, valid }, high.isOpen ? '<' : '<=', high.value) : valid;
}

export function markMembers(frame: Frame, vector: Vector, set: ValueSet): number {
  if (set.kind === 'interval') return markWithin(frame, vector, set);
  if (set.kind === 'like') return markLike(frame, vector, set.pattern);
  if (set.points.length === 1) return markAgainst(frame, vector, '=', set.points[0]);
  const { field, values, valid } = vector;
  const points = set.points.filter((point) => sideOf(vector, point) === 0);
  const sieveBits = Math.ceil(Math.log2(32 * points.length + 64));
  const [slots, sieve, out] = [
    vectorOfScalars(frame, field, points).values,
    frame.alloc(2 ** sieveBits),
    frame.slots(1),
  ];
  frame.kernels.markAmong(slotKindOf(field), values, valid, frame.length, slots, points.length, sieve, sieveBits, out);
  return out;
}
