import type { Data } from 'apache-arrow';
import { decodeText } from '../values/bytes-text.ts';
import { METADATA, VALUE } from './field.ts';
import { bytesAt, childOf } from './shape.ts';

const NEWLINE = 10;
const MARK = 'line ';

/** Whether the `value` at `at`, of a row with empty `metadata`, is that of a bad line. */
export const isBadLineMark = (bytes: Uint8Array, at: number): boolean =>
  decodeText(bytes.subarray(at, at + MARK.length)) === MARK;

/** A line of JSON that could not be parsed has empty `metadata`, and the `value` "line N: cause\nits text". */
export function badLineAt(variants: Data, row: number): { cause: string; raw: Uint8Array } | undefined {
  if (bytesAt(childOf(variants, METADATA), row)?.length !== 0) return undefined;
  const value = bytesAt(childOf(variants, VALUE), row);
  const end = value?.indexOf(NEWLINE) ?? -1;
  const cause = value && end >= 0 ? decodeText(value.subarray(0, end)) : '';
  return value && cause && isBadLineMark(value, 0) ? { cause, raw: value.subarray(end + 1) } : undefined;
}
