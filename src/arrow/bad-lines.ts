// Where a bad line of text is shown and not refused, its row is null but for a mark: "line N: cause", a line feed, and
// the line's bytes. Typed columns get one more column for the marks; a Variant holds its own.

import { Field, Utf8 } from 'apache-arrow';
import { joinPieces } from '../io/read-ahead.ts';
import { utf8 } from '../io/utf8.ts';

const KEY = 'marquetry:bad-lines';
const LINE_FEED = 10;

export const badLinesField = (name: string): Field => new Field(name, new Utf8(), true, new Map([[KEY, 'true']]));

export const isBadLinesField = (field: Field): boolean => field.metadata.has(KEY);

export interface BadLine {
  /** Such as "line 3: a quote is never closed". */
  readonly cause: string;
  readonly raw: Uint8Array;
}

export const markOf = ({ cause, raw }: BadLine): Uint8Array => joinPieces([utf8(`${cause}\n`), raw]);

export function badLineOf(mark: Uint8Array): BadLine | undefined {
  const end = mark.indexOf(LINE_FEED);
  return end > 0 ? { cause: new TextDecoder().decode(mark.subarray(0, end)), raw: mark.subarray(end + 1) } : undefined;
}
