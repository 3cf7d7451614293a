// What a file's statistics prove. Writers cut and round them, so a bound is loosened until it must hold.
// https://github.com/delta-io/delta/blob/master/PROTOCOL.md#per-file-statistics

import { DataType } from 'apache-arrow';
import { joinPieces } from '../../io/read-ahead.ts';
import { utf8 } from '../../io/utf8.ts';
import { soundBounds } from '../../table/scalar-order.ts';
import type { Scalar } from '../../table/zone-maps.ts';
import type { Column } from '../lake/columns.ts';
import { memberOf, parseExactJson } from '../lake/json.ts';
import { nanosIn, parseDecimal, parseScalar } from '../lake/scalars.ts';
import type { Bounds } from '../snapshot/snapshot.ts';
import type { Add } from './actions.ts';

const ABOVE_ANY_TEXT = Uint8Array.of(0xff);
/** Spark ends a maximum that it has cut with a mark, which is not above every character, and may cut one in half. */
const CUT_MARK = /[?\x7f\ufffd\u{10ffff}\p{Surrogate}]{1,3}$/u;
/** Until then some zones had offsets with seconds, which Spark leaves out. */
const WHOLE_OFFSETS_FROM = '1973';
const NANOS_PER_MILLI = 1_000_000n;
/** A decimal that was written as a double is right to more bits than these. */
const DOUBLE_BITS = 48n;

/** Statistics that cannot be parsed prove nothing. */
function statsOf({ stats, stats_parsed }: Add, parse: (text: string) => unknown): unknown {
  try {
    return stats === undefined ? stats_parsed : parse(stats);
  } catch {
    return undefined;
  }
}

function countIn(value: unknown): number | undefined {
  return (typeof value === 'number' || typeof value === 'string') && /^\d{1,15}$/.test(String(value))
    ? Number(value)
    : undefined;
}

export const recordsOf = (add: Add): number | undefined => countIn(memberOf(statsOf(add, JSON.parse), 'numRecords'));

export function boundsOf(add: Add, path: readonly Column[]): Bounds {
  const stats = statsOf(add, (text) => parseExactJson(text, 'the statistics'));
  const at = (kind: string): unknown =>
    path.reduce((inner, { id }) => memberOf(inner, String(id)), memberOf(stats, kind));
  const column = path[path.length - 1];
  const bound = (value: unknown, side: -1 | 1): Scalar | undefined =>
    value === undefined || typeof value === 'object' ? undefined : loosened(String(value), column, side);
  const [min, max, nulls] = [bound(at('minValues'), -1), bound(at('maxValues'), 1), countIn(at('nullCount'))];
  const isTight = String(memberOf(stats, 'tightBounds')) !== 'false';
  const hasBounds = min !== undefined || max !== undefined;
  return {
    ...soundBounds(min, max),
    nullCount: isTight || nulls === 0 ? nulls : undefined,
    isAllNull: !hasBounds && !!nulls && nulls === countIn(memberOf(stats, 'numRecords')),
  };
}

/** `side` is -1 for a minimum and 1 for a maximum. */
function loosened(text: string, { field: { type }, wasWidened }: Column, side: -1 | 1): Scalar | undefined {
  if (DataType.isBinary(type)) return undefined;
  if (DataType.isUtf8(type)) {
    const prefix = utf8(text.replace(CUT_MARK, ''));
    return side < 0 ? prefix : joinPieces([prefix, ABOVE_ANY_TEXT]);
  }
  if (DataType.isDecimal(type)) {
    const number = parseDecimal(text, type.scale);
    if (!number) return undefined;
    const size = number.unscaled < 0n ? -number.unscaled : number.unscaled;
    return number.unscaled + BigInt(side) * ((size >> DOUBLE_BITS) + (number.isExact ? 0n : 1n));
  }
  const value = parseScalar(text, type);
  if (typeof value === 'number' && wasWidened) return (side < 0 ? Math.min : Math.max)(value, Math.fround(value));
  if (typeof value !== 'bigint' || !DataType.isTimestamp(type)) return value;
  if (text < WHOLE_OFFSETS_FROM && /:\d\d(\.\d+)?[+-](?!00:?00)/.test(text)) return undefined;
  // Spark cuts a maximum down to milliseconds.
  const perMilli = NANOS_PER_MILLI / nanosIn(type);
  return side > 0 && value % perMilli === 0n ? value + perMilli - 1n : value;
}
