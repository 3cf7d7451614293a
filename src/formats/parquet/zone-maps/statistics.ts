import { DataType } from 'apache-arrow';
import { joinPieces } from '../../../io/read-ahead.ts';
import { valuesType } from '../../../paths/field.ts';
import { soundBounds } from '../../../table/scalar-order.ts';
import type { Zone } from '../../../table/zone-maps.ts';
import { logicalTypeOf } from '../schema/leaf-type.ts';
import type { Leaf } from '../schema/nodes.ts';
import type { ChunkQuestion } from './read.ts';
import { decodeBound, formOf } from './scalars.ts';
import { trustOf } from './trust.ts';

type StoredChunk = Omit<ChunkQuestion, 'request'>;

const ABOVE_ANY_TEXT = Uint8Array.of(0xff);

export function statisticsZones(question: StoredChunk): Zone[] {
  const { file, group, leaf, chunk } = question;
  const { statistics, numValues } = chunk.meta;
  const { min, max, minValue, maxValue, nanCount, isMaxExact } = statistics?.() ?? {};
  const trust = trustOf(file, leaf, chunk.meta);
  const nullCount = trust.nullCount ? statistics?.()?.nullCount : undefined;
  const isModern = minValue !== undefined || maxValue !== undefined;
  // The deprecated bounds come from a signed comparison of what is stored, and of bytes one by one.
  const isSigned = !leaf.physical.endsWith('BYTE_ARRAY') && formOf(leaf) !== 'unsigned';
  const isTrusted = trust.bounds && (isModern ? hasKnownOrder(question) : isSigned);
  const bounds = isTrusted ? boundsOf(leaf, isModern ? minValue : min, isModern ? maxValue : max, isMaxExact) : {};
  const hasBounds = [min, max, minValue, maxValue].some((bound) => bound?.length);
  const isAllNull = numValues > 0 && nullCount === numValues && !hasBounds;
  return [
    { unit: 'row group', rows: group.rows, ...bounds, isAllNull, nullCount: rowsNull(leaf, nullCount), nanCount },
  ];
}

/** Writers differ on whether a null struct or an empty list counts, so only a count with no such doubt is given. */
export const rowsNull = ({ levels, path, element }: Leaf, count: number | undefined): number | undefined =>
  levels.depth === 0 && (levels.valid === 0 || path === element.name) ? count : undefined;

/** Whether `min_value` and `max_value` are in the order in which filters compare. */
export function hasKnownOrder({ file, leaf }: StoredChunk): boolean {
  const order = file.metadata.columnOrders?.[leaf.column];
  const { geometry, geography } = logicalTypeOf(leaf.element);
  // An annotation that we do not know, or have left out, may bring an order of its own.
  const isUnknown = leaf.element.logicalType !== undefined && Object.keys(leaf.element.logicalType).length === 0;
  const isIgnored = logicalTypeOf(leaf.element).decimal && !DataType.isDecimal(valuesType(leaf.field));
  if (geometry || geography || isUnknown || isIgnored) return false;
  // With no order stated, the format leaves the meaning open, but a signed number has only one.
  if (!order) return formOf(leaf) === 'signed' || formOf(leaf) === 'float';
  return order.typeDefined !== undefined || (order.ieee754Total !== undefined && formOf(leaf) === 'float');
}

/** Gives neither bound if either shows that the writer compared wrongly. */
export function boundsOf(
  leaf: Leaf,
  low?: Uint8Array,
  high?: Uint8Array,
  isMaxExact = false,
): Pick<Zone, 'min' | 'max'> {
  const { min, max } = soundBounds(low && decodeBound(leaf, low, 'min'), high && decodeBound(leaf, high, 'max'));
  // Some writers cut a long maximum short without rounding it up, so all that starts with it is allowed for.
  return { min, max: max instanceof Uint8Array && !isMaxExact ? joinPieces([max, ABOVE_ANY_TEXT]) : max };
}
