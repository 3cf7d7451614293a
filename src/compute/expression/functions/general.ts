import type { Operator } from '../../language/syntax.ts';
import { cast } from '../../vector/cast.ts';
import { markCompared } from '../../vector/compare.ts';
import { without } from '../../vector/masks.ts';
import { nullVector, overlay, restricted, type Vector } from '../../vector/vector.ts';
import type { Bound, Rows } from '../bound.ts';
import { coerced, commonOf, isOpen } from '../coerce.ts';
import type { Call, Definitions } from './definition.ts';

/** `run` gets the arguments in the type that they meet in. */
function ofAlike(given: readonly Bound[], run: (rows: Rows, args: Bound[], result: Vector) => void): Call {
  const field = commonOf(given);
  const args = given.map((arg) => coerced(arg, field));
  return {
    args,
    field,
    run(rows) {
      const result = nullVector(rows.frame, field);
      run(rows, args, result);
      return result;
    },
  };
}

/** An argument is computed only for the rows that still lack a value. */
const coalesce = (...given: Bound[]): Call =>
  ofAlike(given, ({ frame, active, vectorOf }, args, result) => {
    for (const arg of args) overlay(frame, result, vectorOf(arg, without(frame, active, result.valid)));
  });

/** Nulls are passed over. */
const extreme = (loses: Operator, given: Bound[]): Call =>
  ofAlike(given, ({ frame, vectorOf }, args, result) => {
    for (const vector of args.map((arg) => vectorOf(arg)))
      overlay(frame, result, {
        ...vector,
        valid: without(frame, vector.valid, markCompared(frame, vector, loses, result)),
      });
  });

function nullIf(value: Bound, other: Bound): Call {
  const common = commonOf([value, other]);
  const kept = coerced(value, isOpen(value) ? common : commonOf([value]));
  const compared = coerced(other, common);
  return {
    args: [kept, compared],
    field: commonOf([kept]),
    run({ frame, active, vectorOf }) {
      const vector = vectorOf(kept);
      return restricted(
        frame,
        vector,
        without(frame, active, markCompared(frame, cast(frame, vector, common, 'strict'), '=', vectorOf(compared))),
      );
    },
  };
}

export const GENERAL_FUNCTIONS: Definitions = {
  coalesce: [1, Infinity, coalesce],
  nullif: [2, 2, nullIf],
  least: [1, Infinity, (...args) => extreme('>=', args)],
  greatest: [1, Infinity, (...args) => extreme('<=', args)],
};
