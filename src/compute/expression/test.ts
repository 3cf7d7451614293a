// Comparisons: of values with literals, and of two values with each other.

import type { Data } from 'apache-arrow';
import { Code } from '../../variant/types.ts';
import { lesser } from '../domain.ts';
import type { Condition, Operator } from '../language/syntax.ts';
import { alike, rescaled, shifted, toDoubles } from '../vector/arithmetic.ts';
import { loadSelected } from '../vector/arrays.ts';
import { loadCodes } from '../vector/cast.ts';
import { markAgainst, markCompared, markMembers } from '../vector/compare.ts';
import { type Family, familyOf } from '../vector/family.ts';
import type { Frame } from '../vector/frame.ts';
import { both, either, without } from '../vector/masks.ts';
import { scalarVectors, variantParts } from '../vector/variant-vectors.ts';
import { BOOLEAN, NULL, nullVector, SlotKind, slotKindOf, type Vector } from '../vector/vector.ts';
import { outcomeOfNull, outcomesOf, type Truth } from './check.ts';

/** Writes `truth` into the rows of `mask`. */
function decide(frame: Frame, result: Vector, mask: number, truth: Truth): void {
  if (truth !== null) either(frame, result.valid, mask, result.valid);
  if (truth) either(frame, result.values, mask, result.values);
}

function testValues(frame: Frame, result: Vector, vector: Vector, condition: Condition, coerces: boolean): void {
  const [set, member, other] = outcomesOf(condition, vector.field, coerces);
  const members = member === other || !familyOf(vector.field) ? frame.filled(0) : markMembers(frame, vector, set);
  decide(frame, result, members, member);
  decide(frame, result, without(frame, vector.valid, members), other);
}

/** `coerces` is as for `bracketOf`. */
export function testVector(frame: Frame, vector: Vector, condition: Condition, active: number, coerces = true): Vector {
  const result = nullVector(frame, BOOLEAN);
  testValues(frame, result, vector, condition, coerces);
  decide(frame, result, without(frame, active, vector.valid), outcomeOfNull(condition));
  return result;
}

export function testVariants(frame: Frame, data: Data, condition: Condition, active: number): Vector {
  const parts = variantParts(data);
  const codes = loadCodes(frame, parts, active);
  const result = nullVector(frame, BOOLEAN);
  for (const part of scalarVectors(parts))
    testValues(frame, result, loadSelected(frame, part, active), condition, false);
  // No literal is of the kind of an object or an array.
  decide(frame, result, markAgainst(frame, codes, '>=', BigInt(Code.object)), outcomesOf(condition, NULL, false)[2]);
  decide(frame, result, markAgainst(frame, codes, '<=', BigInt(Code.null)), outcomeOfNull(condition));
  return result;
}

/** Against a float, an exact number is rounded to a double. Any others are compared exactly. */
function inOneUnit(frame: Frame, sides: readonly Vector[]): readonly Vector[] {
  const slotKinds = sides.map(({ field }) => slotKindOf(field));
  if (slotKinds.includes(SlotKind.float)) return sides.map((side) => toDoubles(frame, side));
  if (slotKinds[0] === SlotKind.bytes) return sides;
  const families = sides.map(({ field }) => familyOf(field) as Family);
  const [scale, tick] = [
    Math.max(families[0].scale, families[1].scale),
    lesser(families[0].factor, families[1].factor),
  ];
  return alike(
    frame,
    sides.map((side, i) =>
      shifted(frame, rescaled(frame, side, families[i].factor, tick, 'floor'), scale - families[i].scale),
    ),
  );
}

/** Each side is one vector, or a Variant's one for each type. Values of different kinds compare as unknown. */
export function testPairs(
  frame: Frame,
  lefts: readonly Vector[],
  operator: Operator,
  rights: readonly Vector[],
): Vector {
  const result = nullVector(frame, BOOLEAN);
  for (const left of lefts) {
    const name = familyOf(left.field)?.name;
    for (const right of rights.filter(({ field }) => name && familyOf(field)?.name === name)) {
      const [a, b] = inOneUnit(frame, [left, right]);
      decide(frame, result, both(frame, a.valid, b.valid), false);
      decide(frame, result, markCompared(frame, a, operator, b), true);
    }
  }
  return result;
}

export const negated = (frame: Frame, { field, values, valid }: Vector): Vector => ({
  field,
  valid,
  values: without(frame, valid, values),
});
