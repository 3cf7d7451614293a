import { utf8 } from '../../io/utf8.ts';
import { changeCase } from './case.ts';
import type { Frame } from './frame.ts';
import type { Vector } from './vector.ts';

// As in wasm/compute/patterns.ts.
const ANY_RUN = 0xff;
const ANY_CHARACTER = 0xfe;

export interface LikePattern {
  /** UTF-8 bytes and wildcards. */
  readonly units: Uint8Array;
  /** Applied to both sides. On ASCII it must give the lower case. */
  readonly fold?: (text: string) => string;
}

export function compileLike(pattern: string, fold: LikePattern['fold'], escapeCharacter?: string): LikePattern {
  const units: number[] = [];
  let isEscaped = false;
  for (const character of pattern) {
    const isEscape: boolean = !isEscaped && character === escapeCharacter;
    if (!isEscape && !isEscaped && '%_'.includes(character)) units.push(character === '%' ? ANY_RUN : ANY_CHARACTER);
    else if (!isEscape) units.push(...utf8(fold ? fold(character) : character));
    isEscaped = isEscape;
  }
  return { units: Uint8Array.from(units), fold };
}

/** The bytes that every match starts with. */
export function prefixOf({ units, fold }: LikePattern): Uint8Array {
  const wildcard = units.findIndex((unit) => unit >= ANY_CHARACTER);
  return units.subarray(0, fold ? 0 : wildcard < 0 ? undefined : wildcard);
}

export function markLike(frame: Frame, text: Vector, { units, fold }: LikePattern): number {
  const { values, valid } = fold ? changeCase(frame, text, 'lower', fold) : text;
  const out = frame.slots(1);
  frame.kernels.markLike(values, valid, frame.length, frame.load(units), units.length, out);
  return out;
}
