import { DataType, type Field } from 'apache-arrow';
import { makeArray } from '../../../arrow/array.ts';
import { isVariant, variantType } from '../../../arrow/variant-field.ts';
import { firstPassing } from '../../../io/ranges.ts';
import { valuesType } from '../../../paths/field.ts';
import type { ColumnPath } from '../../../table/path.ts';
import { compareScalars } from '../../../table/scalar-order.ts';
import type { PruneMethod, Scalar, Zone } from '../../../table/zone-maps.ts';
import { outcomeOfNull, outcomesOf } from '../../expression/check.ts';
import { negated, testVariants, testVector } from '../../expression/test.ts';
import type { Condition } from '../../language/syntax.ts';
import type { PathReader } from '../../path-reader.ts';
import { loadArray } from '../../vector/arrays.ts';
import { type ComputeWasm, type Frame, withFrame } from '../../vector/frame.ts';
import { prefixOf } from '../../vector/like.ts';
import { hasMarks } from '../../vector/masks.ts';
import { isWithin, passesHigh, passesLow, type ValueSet } from '../../vector/value-set.ts';
import { shreddedField } from '../../vector/variant-vectors.ts';
import type { Vector } from '../../vector/vector.ts';

/** A stored leaf, and what its zones prove about one predicate. */
export interface PruningPredicate {
  readonly leaf: readonly number[];
  /** The values to look up in a Bloom filter. */
  readonly sought: readonly Scalar[];
  /** Whether the method is likely to repay the bytes that it reads. */
  isWorthAsking(method: PruneMethod): boolean;
  /** False only on proof that the leaf holds nothing in the zone that passes. */
  mayPass(zone: Zone): boolean;
}

/** A condition, and the outcome that passes. */
interface LeafTest {
  readonly wasm: ComputeWasm;
  readonly condition: Condition;
  readonly wanted: boolean;
}

/** Which values of one type pass. */
interface Check {
  readonly set: ValueSet;
  readonly passesMembers: boolean;
  readonly passesOthers: boolean;
}

const passesNull = ({ condition, wanted }: LeafTest): boolean => outcomeOfNull(condition) === wanted;

function passesAny(
  { wasm, wanted }: LeafTest,
  length: number,
  test: (frame: Frame, active: number) => Vector,
): boolean {
  return withFrame(wasm, length, (frame) => {
    const truths = test(frame, frame.filled(1));
    return hasMarks(frame, (wanted ? truths : negated(frame, truths)).values);
  });
}

export function pruningPredicatesOf(
  reader: PathReader,
  path: ColumnPath,
  test: LeafTest,
): PruningPredicate[] | undefined {
  const { leaf, field } = reader;
  // An item that is missing is null too, and no count of nulls need show it.
  const countsAllNulls = !isVariant(field) && path.steps.every((step) => typeof step === 'string');
  if (!leaf || (passesNull(test) && !countsAllNulls)) return undefined;
  if (!isVariant(field)) return [typedPruner(leaf.typed, field, test, true)];
  const typed = shreddedField(valuesType(field.type.children[2]));
  return [typedPruner(leaf.typed, typed, test, false), ...leaf.residuals.map((at) => residualPruner(at, test))];
}

function typedPruner(leaf: readonly number[], field: Field, test: LeafTest, coerces: boolean): PruningPredicate {
  const [set, member, other] = outcomesOf(test.condition, field, coerces);
  const [passesMembers, passesOthers] = [member === test.wanted, other === test.wanted];
  const check = { set, passesMembers, passesOthers };
  const isSelective = passesMembers && !passesOthers && !passesNull(test);
  const sought = isSelective && set.kind === 'points' ? set.points : [];
  const isFloat = DataType.isFloat(valuesType(field));
  return {
    leaf,
    sought,
    isWorthAsking: (method) => (method === 'bloom filter' ? sought.length > 0 : method !== 'dictionary' || isSelective),
    mayPass(zone) {
      if (passesNull(test) && (zone.isAllNull || zone.nullCount !== 0)) return true;
      if (zone.isAllNull) return false;
      const { values } = zone;
      if (values)
        return passesAny(test, values.length, (frame, all) =>
          testVector(frame, loadArray(frame, field, values, all), test.condition, all, coerces),
        );
      if (sought.length > 0 && zone.mayContain && !sought.some((value) => zone.mayContain?.(value))) return false;
      return (isFloat && zone.nanCount !== 0 && passesNaN(check)) || mayPassWithin(check, zone);
    },
  };
}

/** The bounds of a residual's bytes say nothing, but its dictionary holds whole values. */
function residualPruner(leaf: readonly number[], test: LeafTest): PruningPredicate {
  return {
    leaf,
    sought: [],
    isWorthAsking: (method) => method !== 'bloom filter',
    mayPass({ isAllNull, values }) {
      if (!values) return !isAllNull;
      // No scalar needs its metadata, so the values stand in for that too.
      const variants = makeArray({ type: variantType(), length: values.length, children: [values, values] });
      return passesAny(test, values.length, (frame, all) => testVariants(frame, variants, test.condition, all));
    },
  };
}

function passesNaN({ set, passesMembers, passesOthers }: Check): boolean {
  const isMember = set.kind === 'points' ? set.points.includes(NaN) : set.kind === 'interval' && isWithin(NaN, set);
  return isMember ? passesMembers : passesOthers;
}

function mayPassWithin({ set, passesMembers, passesOthers }: Check, zone: Zone): boolean {
  const [min, max] = [zone.min, zone.max].map((bound) => (typeof bound === 'boolean' ? BigInt(bound) : bound));
  return (passesMembers && overlaps(set, min, max)) || (passesOthers && !covers(set, min, max));
}

function overlaps(set: ValueSet, min?: Scalar, max?: Scalar): boolean {
  switch (set.kind) {
    case 'interval':
      return (min === undefined || passesHigh(min, set.high)) && (max === undefined || passesLow(max, set.low));
    case 'points': {
      const { points } = set;
      const first = firstPassing(points.length, (i) => min === undefined || compareScalars(points[i], min) >= 0);
      return first < points.length && (max === undefined || compareScalars(points[first], max) <= 0);
    }
    case 'like': {
      const prefix = prefixOf(set.pattern);
      const orderOf = (bound?: Scalar): number =>
        bound instanceof Uint8Array ? compareScalars(bound.subarray(0, prefix.length), prefix) : 0;
      return orderOf(min) <= 0 && orderOf(max) >= 0;
    }
  }
}

function covers(set: ValueSet, min?: Scalar, max?: Scalar): boolean {
  if (min === undefined || max === undefined || set.kind === 'like') return false;
  if (set.kind === 'interval') return isWithin(min, set) && isWithin(max, set);
  return compareScalars(min, max) === 0 && overlaps(set, min, max);
}
