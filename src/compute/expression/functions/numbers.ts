import { DataType, type Field } from 'apache-arrow';
import { FilterError } from '../../language/filter-error.ts';
import type { FloatFunction, Rounding } from '../../vector/arithmetic.ts';
import { applyToFloats, calculate, calculateFloats, divisionByZero, fitted, shifted } from '../../vector/arithmetic.ts';
import { isSingle } from '../../vector/cast.ts';
import { markAgainst } from '../../vector/compare.ts';
import { familyOf } from '../../vector/family.ts';
import type { Frame } from '../../vector/frame.ts';
import { firstMarked } from '../../vector/masks.ts';
import { constant } from '../../vector/scalars.ts';
import { BIGINT, DOUBLE, overlay, SlotKind, slotKindOf, type Vector } from '../../vector/vector.ts';
import type { Bound } from '../bound.ts';
import { coerced, commonOf, constantOf, expecting } from '../coerce.ts';
import { decimalField, digitsOf, MAX_PRECISION } from '../types.ts';
import { type Call, type Definition, type Definitions, strict } from './definition.ts';

const isFloat = (field: Field): boolean => slotKindOf(field) === SlotKind.float;
const scaleOf = (field: Field): number => familyOf(field)?.scale ?? 0;

/** A result in float32 is rounded as if it had been computed there. */
const floats = (args: readonly Bound[], field: Field, compute: (frame: Frame, ...vectors: Vector[]) => Vector): Call =>
  strict(
    args.map((arg) => coerced(arg, field)),
    field,
    (frame, ...vectors) =>
      isSingle(field) ? applyToFloats(frame, 'float32', compute(frame, ...vectors)) : compute(frame, ...vectors),
  );

function refuseZeros(frame: Frame, divisors: Vector): Vector {
  const row = firstMarked(frame, markAgainst(frame, divisors, '=', 0));
  if (row >= 0) throw divisionByZero(row);
  return divisors;
}

/** The type of a sum, a product or a remainder of exact numbers. */
function exactField(operator: string, left: Bound, right: Bound, common: Field): Field {
  if (DataType.isInt(common.type)) return common;
  const [[a, aScale], [b, bScale]] = [digitsOf(left.field), digitsOf(right.field)];
  if (operator === '%') return common;
  if (operator !== '*') return decimalField(Math.max(a, b) + 1 + scaleOf(common), scaleOf(common));
  if (aScale + bScale <= MAX_PRECISION) return decimalField(a + b + aScale + bScale, aScale + bScale);
  throw new FilterError(
    left.at,
    `this product would have more than ${MAX_PRECISION} digits after the point`,
    'Round a factor, or cast it to `double`.',
  );
}

export function arithmetic(operator: '+' | '-' | '*' | '/' | '//' | '%', ...given: Bound[]): Call {
  const [left, right] = given.map((arg) => expecting(arg, 'number'));
  const common = commonOf([left, right]);
  if (isFloat(common) || operator === '/' || (operator === '//' && scaleOf(common) > 0)) {
    return floats([left, right], isFloat(common) ? common : DOUBLE, (frame, a, b) =>
      calculateFloats(frame, a, operator === '/' ? '//' : operator, operator === '//' ? refuseZeros(frame, b) : b),
    );
  }
  const field = operator === '//' ? common : exactField(operator, left, right, common);
  return strict([left, right], field, (frame, a, b) => {
    const aligned = (side: Vector): Vector =>
      shifted(frame, side, (operator === '*' ? digitsOf(side.field)[1] : scaleOf(common)) - scaleOf(side.field));
    return fitted(frame, calculate(frame, aligned(a), operator, aligned(b)), field);
  });
}

/** A function that keeps the type of its argument. */
function unary(name: FloatFunction, exact: (frame: Frame, vector: Vector) => Vector): Definition {
  function bind(given: Bound): Call {
    const arg = expecting(given, 'number');
    const field = commonOf([arg]);
    if (isFloat(field)) return floats([arg], field, (frame, vector) => applyToFloats(frame, name, vector));
    return strict([coerced(arg, field)], field, (frame, vector) => fitted(frame, exact(frame, vector), field));
  }
  return [1, 1, bind];
}

function absolute(frame: Frame, vector: Vector): Vector {
  const signs = constant(frame, BIGINT, 1n, vector.valid);
  overlay(frame, signs, constant(frame, BIGINT, -1n, markAgainst(frame, vector, '<', 0n)));
  return calculate(frame, vector, '*', signs);
}

function roundFloats(frame: Frame, vector: Vector, rounding: Rounding, places: number): Vector {
  if (places === 0) return applyToFloats(frame, rounding, vector);
  const [up, down] = places > 0 ? (['*', '//'] as const) : (['//', '*'] as const);
  const unit = Number(`1e${Math.abs(places)}`);
  const rounded = calculateFloats(
    frame,
    applyToFloats(frame, rounding, calculateFloats(frame, vector, up, unit)),
    down,
    unit,
  );
  // A number that is too large to be shifted has no such digits to round.
  overlay(frame, rounded, {
    ...vector,
    valid: markAgainst(frame, applyToFloats(frame, 'abs', rounded), '>=', Infinity),
  });
  return rounded;
}

function round(rounding: Rounding, given: Bound, digits?: Bound): Call {
  const arg = expecting(given, 'number');
  const places = digits ? Number(constantOf(digits, 'number', 'the number of digits')) : 0;
  const common = commonOf([arg]);
  const withDigits = (call: Call): Call => ({ ...call, args: digits ? [...call.args, digits] : call.args });
  if (isFloat(common))
    return withDigits(floats([arg], common, (frame, vector) => roundFloats(frame, vector, rounding, places)));
  const [whole, scale] = digitsOf(common);
  const kept = Math.min(scale, Math.max(places, -MAX_PRECISION - 1));
  const field = DataType.isInt(common.type) ? common : decimalField(whole + 1 + Math.max(kept, 0), Math.max(kept, 0));
  return withDigits(
    strict([coerced(arg, common)], field, (frame, vector) =>
      fitted(frame, shifted(frame, shifted(frame, vector, kept - scale, rounding), scaleOf(field) - kept), field),
    ),
  );
}

const ofDoubles = (name: FloatFunction): Definition => [
  1,
  1,
  (arg) => floats([expecting(arg, 'number')], DOUBLE, (frame, vector) => applyToFloats(frame, name, vector)),
];

export const NUMBER_FUNCTIONS: Definitions = {
  '*': [2, 2, (...args) => arithmetic('*', ...args)],
  '/': [2, 2, (...args) => arithmetic('/', ...args)],
  '//': [2, 2, (...args) => arithmetic('//', ...args)],
  '%': [2, 2, (...args) => arithmetic('%', ...args)],
  negate: unary('negate', (frame, vector) => calculate(frame, vector, '*', -1n)),
  abs: unary('abs', absolute),
  round: [1, 2, (...args) => round('round', args[0], args[1])],
  floor: [1, 1, (arg) => round('floor', arg)],
  ceil: [1, 1, (arg) => round('ceil', arg)],
  sqrt: ofDoubles('sqrt'),
  ln: ofDoubles('ln'),
  log10: ofDoubles('log10'),
};
