// In a Variant, values of several types must compare with each other, so each family has one form of key.

import type { Data } from 'apache-arrow';
import { variantField } from '../../arrow/variant-field.ts';
import { isNumeric } from '../../values/type-label.ts';
import { Code, MAX_DECIMAL_DIGITS } from '../../variant/types.ts';
import { type ExactNumber, scaled } from '../language/exact-number.ts';
import { decimalOf, nearestNumber } from '../stats/decimal.ts';
import { alike, rescaled, toDoubles } from '../vector/arithmetic.ts';
import { loadSelected } from '../vector/arrays.ts';
import { loadCodes } from '../vector/cast.ts';
import { markAgainst, markWithin } from '../vector/compare.ts';
import { FAMILIES, type Family, familyOf } from '../vector/family.ts';
import type { Frame } from '../vector/frame.ts';
import { hasMarks, without } from '../vector/masks.ts';
import { mapScalars } from '../vector/scalars.ts';
import { scalarVectors, variantParts } from '../vector/variant-vectors.ts';
import { BOOLEAN, SlotKind, slotKindOf, type Vector, WIDE } from '../vector/vector.ts';
import { canonicalTexts } from './canonical-text.ts';
import { type KeyPart, partOf } from './part.ts';

/** Enough for 64 bits of microseconds, as nanoseconds. */
const INSTANT_WORDS = 3;
/** Enough for 38 digits on either side of the point. */
const EXACT_WORDS = 8;
/** Numbers of up to 15 digits each have a double of their own. */
const SHORT = { low: { value: -(10n ** 15n), isOpen: true }, high: { value: 10n ** 15n, isOpen: true } };
const [BELOW, AT, ABOVE] = [1, 2, 3];
const CONTAINER = FAMILIES.length + 1;

/** For numbers that share a double: whether each is below or above the digits with which that is shown, and all its own. */
function longNumberParts(frame: Frame, numbers: Vector): KeyPart[] {
  const long =
    slotKindOf(numbers.field) === SlotKind.float
      ? undefined
      : without(frame, numbers.valid, markWithin(frame, numbers, SHORT));
  if (long === undefined || !hasMarks(frame, long)) return [];
  const exponent = -(familyOf(numbers.field) as Family).scale;
  const inUnits = (number: ExactNumber): bigint => scaled(number, MAX_DECIMAL_DIGITS)[0];
  return [BELOW, ABOVE].map((side) => {
    const digits = mapScalars(frame, { ...numbers, valid: long }, WIDE, (own: bigint) => {
      const [exact, shown] = [{ digits: own, exponent }, decimalOf(nearestNumber({ digits: own, exponent }))].map(
        inUnits,
      );
      return (side === BELOW ? exact < shown : exact > shown) ? exact : undefined;
    });
    return partOf(digits, side, EXACT_WORDS);
  });
}

/** A number is its nearest double, and then a second value that is the same for all but long ones. */
export function variantKeyParts(frame: Frame, data: Data, active: number, tiesContainers = false): KeyPart[][] {
  const parts = variantParts(data);
  const vectors = scalarVectors(parts).map((part) => loadSelected(frame, part, active));
  const scalars = vectors.map((vector) => {
    const { name, factor } = familyOf(vector.field) as Family;
    const tag = FAMILIES.indexOf(name) + 1;
    if (name === 'number') return partOf(toDoubles(frame, vector), tag);
    if (name !== 'instant') return partOf(vector, tag);
    return partOf(alike(frame, [rescaled(frame, vector, factor, 1n, 'floor')], WIDE)[0], tag, INSTANT_WORDS);
  });
  const containers = markAgainst(frame, loadCodes(frame, parts, active), '>=', BigInt(Code.object));
  const marker = (valid: number, tag: number): KeyPart => partOf({ field: BOOLEAN, values: valid, valid }, tag, 0);
  const isTied = tiesContainers || !hasMarks(frame, containers);
  const whole = isTied
    ? marker(containers, CONTAINER)
    : partOf(canonicalTexts(frame, variantField('', data.type), data, containers), CONTAINER);
  const long = vectors.filter(({ field }) => isNumeric(field)).flatMap((vector) => longNumberParts(frame, vector));
  const others = long.reduce((mask, { valid }) => without(frame, mask, valid), active);
  return [
    [...scalars, whole],
    [...long, marker(others, AT)],
  ];
}
