// What a hidden partition proves of the column that it is made from.
// https://iceberg.apache.org/spec/#partition-transforms

import { DataType, type Field } from 'apache-arrow';
import { joinPieces } from '../../io/read-ahead.ts';
import type { Scalar } from '../../table/zone-maps.ts';
import { hexText } from '../../values/bytes-text.ts';
import { DAY, daysFromCivil } from '../../values/calendar.ts';
import { dateText } from '../../values/temporal-text.ts';
import { nanosIn, scalarText } from '../lake/scalars.ts';
import type { Bounds } from '../snapshot/snapshot.ts';
import { murmur3 } from './murmur3.ts';
import { partitionScalar } from './values.ts';

const firstDay = (months: number): number =>
  daysFromCivil({ year: 1970 + Math.floor(months / 12), month: (((months % 12) + 12) % 12) + 1, day: 1 });

/** Each numbers its spans from 1970. `start` is in nanoseconds. */
const SPANS = new Map<string, { start(span: number): bigint; text(span: number): string }>([
  ['year', { start: (span) => BigInt(firstDay(12 * span)) * DAY, text: (span) => String(1970 + span) }],
  ['month', { start: (span) => BigInt(firstDay(span)) * DAY, text: (span) => dateText(firstDay(span)).slice(0, -3) }],
  ['day', { start: (span) => BigInt(span) * DAY, text: dateText }],
  [
    'hour',
    {
      start: (span) => (BigInt(span) * DAY) / 24n,
      text: (span) => `${dateText(Math.floor(span / 24))}-${String(((span % 24) + 24) % 24).padStart(2, '0')}`,
    },
  ],
]);

const isInt32 = (value: unknown): value is number => typeof value === 'number' && value === (value | 0);

/** `value` is the partition's, as Avro gives it. Undefined for a transform that proves nothing, or is unknown. */
export function partitionBounds(transform: string, value: unknown, field: Field): Bounds | undefined {
  const { type } = field;
  const [, kind, digits] = /^(bucket|truncate)\[([1-9]\d*)\]$/.exec(transform) ?? [];
  const span = SPANS.get(transform);
  if (value === undefined || !(span || kind || transform === 'identity')) return undefined;
  if (value === null) return { isAllNull: true };
  if (kind === 'bucket') {
    return {
      nullCount: 0,
      mayContain: (sought) => [value, undefined].includes(bucketOf(sought, type, Number(digits))),
    };
  }
  if (span) {
    if (!isInt32(value) || !(DataType.isTimestamp(type) || (DataType.isDate(type) && transform !== 'hour')))
      return undefined;
    // Early writers put some times before 1970 in the span after their own.
    const [start, end] = [span.start(value > 0 ? value : value - 1), span.start(value + 1)];
    return { nullCount: 0, min: start / nanosIn(type), max: end / nanosIn(type) - 1n };
  }
  const min = partitionScalar(value, field);
  if (kind !== 'truncate') return Number.isNaN(min) ? undefined : { nullCount: 0, min, max: min };
  if (min instanceof Uint8Array)
    return DataType.isUtf8(type)
      ? { nullCount: 0, min, max: joinPieces([min, Uint8Array.of(0xff)]) }
      : { nullCount: 0, min };
  if (typeof min !== 'bigint') return undefined;
  // Truncating one of the lowest integers wraps it round to the top.
  const max = min + BigInt(digits) - 1n;
  return [2n ** 31n, 2n ** 63n].some((limit) => min < limit && max >= limit) ? undefined : { nullCount: 0, min, max };
}

function bucketOf(value: Scalar, type: DataType, buckets: number): number | undefined {
  const bytes = hashedBytes(value, type);
  return bytes && (murmur3(bytes) & 0x7fffffff) % buckets;
}

function hashedBytes(value: Scalar, type: DataType): Uint8Array | undefined {
  if (typeof value !== 'bigint') return value instanceof Uint8Array ? value : undefined;
  if (DataType.isDecimal(type)) {
    let length = 1;
    while (BigInt.asIntN(8 * length, value) !== value) length++;
    return Uint8Array.from({ length }, (_, i) => Number(BigInt.asUintN(8, value >> BigInt(8 * (length - 1 - i)))));
  }
  // Nanoseconds are hashed as the microsecond that they are in.
  const perMicro = DataType.isTimestamp(type) ? 1000n / nanosIn(type) : 1n;
  const floored = value - (((value % perMicro) + perMicro) % perMicro);
  return new Uint8Array(BigInt64Array.of(floored / perMicro).buffer);
}

/** `field` is unset where the column has been dropped. */
export function partitionText(transform: string, value: unknown, field: Field | undefined): string {
  const span = SPANS.get(transform);
  if (span && isInt32(value)) return span.text(value);
  if (field && value !== undefined && /^(identity|truncate)/.test(transform))
    return scalarText(field, partitionScalar(value, field));
  return value instanceof Uint8Array ? hexText(value) : typeof value === 'object' ? 'null' : String(value ?? null);
}
