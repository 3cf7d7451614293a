import { utf8 } from '../../io/utf8.ts';
import { decodeText } from '../../values/bytes-text.ts';
import type { Frame } from './frame.ts';
import { hasMarks } from './masks.ts';
import { mapScalars } from './scalars.ts';
import { newVector, overlay, TEXT, type Vector } from './vector.ts';
/** Character by character, as DuckDB does: JavaScript alone would treat these two by their context. */
export const lowerCase = (text: string): string => text.replaceAll('Σ', 'σ').replaceAll('İ', 'i').toLowerCase();

/** A character whose capital would be several stays one. */
export const upperCase = (text: string): string =>
  text.replace(/\p{Changes_When_Uppercased}/gu, (letter) =>
    letter === 'ß' ? 'ẞ' : [...letter.toUpperCase()].length > 1 ? letter : letter.toUpperCase(),
  );

/** A kernel changes text that is all ASCII, and `change` the rest. */
export function changeCase(
  frame: Frame,
  text: Vector,
  to: 'lower' | 'upper',
  change: (text: string) => string,
): Vector {
  const { kernels, length } = frame;
  const { values, valid } = text;
  const [out, bytes, hasOthers] = [
    newVector(frame, TEXT, valid),
    frame.alloc(kernels.spannedBytes(values, valid, length)),
    frame.slots(1),
  ];
  kernels.changeCase(to === 'upper', values, valid, length, out.values, bytes, hasOthers);
  if (hasMarks(frame, hasOthers))
    overlay(
      frame,
      out,
      mapScalars(frame, { ...text, valid: hasOthers }, TEXT, (own: Uint8Array) => utf8(change(decodeText(own)))),
    );
  return out;
}
