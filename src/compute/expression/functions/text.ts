import type { Field } from 'apache-arrow';
import { changeCase, lowerCase, upperCase } from '../../vector/case.ts';
import { canCast } from '../../vector/cast.ts';
import type { Frame } from '../../vector/frame.ts';
import { constant } from '../../vector/scalars.ts';
import { BIGINT, BOOLEAN, newVector, TEXT } from '../../vector/vector.ts';
import type { Bound } from '../bound.ts';
import { coerced, expecting, expectingInteger } from '../coerce.ts';
import { type Call, type Definition, type Definitions, strict } from './definition.ts';

const texts = (args: readonly Bound[]): Bound[] => args.map((arg) => expecting(arg, 'text'));

/** Any scalar can be joined to text. */
const asText = (arg: Bound): Bound => (canCast(arg.field, TEXT) ? coerced(arg, TEXT) : expecting(arg, 'text'));

/** For a kernel that writes the slots of its result. */
const byKernel = (
  args: readonly Bound[],
  field: Field,
  write: (frame: Frame, slots: number[], valid: number, out: number) => void,
): Call =>
  strict(args, field, (frame, ...vectors) => {
    const out = newVector(frame, field, vectors[0].valid);
    write(
      frame,
      vectors.map(({ values }) => values),
      out.valid,
      out.values,
    );
    return out;
  });

const holding = (where: number): Definition => [
  2,
  2,
  (...args) =>
    byKernel(texts(args), BOOLEAN, ({ kernels, length }, [text, needle], valid, out) =>
      kernels.markHolding(where, text, needle, valid, length, out),
    ),
];

const join = (...args: Bound[]): Call =>
  byKernel(args.map(asText), TEXT, (frame, [left, right], valid, out) => {
    const { kernels, length } = frame;
    const size = kernels.spannedBytes(left, valid, length) + kernels.spannedBytes(right, valid, length);
    kernels.joinSpans(left, right, valid, length, out, frame.alloc(size));
  });

const replace = (...args: Bound[]): Call =>
  byKernel(texts(args), TEXT, (frame, [text, sought, replacement], valid, out) => {
    const replaceInto = (bytes: number): number =>
      frame.kernels.replaceAll(text, sought, replacement, valid, frame.length, out, bytes);
    replaceInto(frame.alloc(replaceInto(0)));
  });

/** Longer than any text. */
const ALL = 2n ** 40n;

const substring = (text: Bound, ...numbers: Bound[]): Call =>
  byKernel(
    [expecting(text, 'text'), ...numbers.map(expectingInteger)],
    TEXT,
    (frame, [spans, position, length], valid, out) =>
      frame.kernels.substrings(
        spans,
        position,
        length ?? constant(frame, BIGINT, ALL, valid).values,
        valid,
        frame.length,
        out,
      ),
  );

const splitPart = (text: Bound, separator: Bound, part: Bound): Call =>
  byKernel(
    [...texts([text, separator]), expectingInteger(part)],
    TEXT,
    ({ kernels, length }, [spans, separators, numbers], valid, out) =>
      kernels.splitParts(spans, separators, numbers, valid, length, out),
  );

export const TEXT_FUNCTIONS: Definitions = {
  '||': [2, 2, join],
  lower: [1, 1, (arg) => strict(texts([arg]), TEXT, (frame, text) => changeCase(frame, text, 'lower', lowerCase))],
  upper: [1, 1, (arg) => strict(texts([arg]), TEXT, (frame, text) => changeCase(frame, text, 'upper', upperCase))],
  trim: [
    1,
    1,
    (arg) =>
      byKernel(texts([arg]), TEXT, ({ kernels, length }, [text], valid, out) =>
        kernels.trimSpans(text, valid, length, out),
      ),
  ],
  substr: [2, 3, substring],
  replace: [3, 3, replace],
  split_part: [3, 3, splitPart],
  contains: holding(0),
  starts_with: holding(1),
  ends_with: holding(2),
};
