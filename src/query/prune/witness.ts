import { Data, DataType, type Field } from 'apache-arrow';
import { firstPassing } from '../../io/ranges.ts';
import { valuesType } from '../../paths/field.ts';
import type { PathReader } from '../../paths/path-reader.ts';
import type { ColumnPath } from '../../table/path.ts';
import type { PruneMethod, Scalar, Zone } from '../../table/zones.ts';
import { isVariant, variantType } from '../../variant/field.ts';
import type { Check } from '../evaluate/check.ts';
import { laneOf } from '../evaluate/lanes.ts';
import { prefixOf } from '../evaluate/like.ts';
import type { Tester } from '../evaluate/tester.ts';
import { compareScalars, isWithin, passesHigh, passesLow, type ValueSet } from '../evaluate/value-set.ts';
import { shreddedField } from '../evaluate/variant-lanes.ts';

/** A stored leaf, and what its zones prove about one probe. */
export interface Witness {
  readonly leaf: readonly number[];
  /** The values to look up in a Bloom filter. */
  readonly sought: readonly Scalar[];
  /** Whether the method is likely to repay the bytes that it reads. */
  isWorthAsking(method: PruneMethod): boolean;
  /** False only on proof that the leaf holds nothing in the zone that passes. */
  mayPass(zone: Zone): boolean;
}

export function witnessesOf(reader: PathReader, path: ColumnPath, tester: Tester): Witness[] | undefined {
  const { leaf, field } = reader;
  // An item that is missing is null too, and no count of nulls need show it.
  const countsAllNulls = !isVariant(field) && path.steps.every((step) => typeof step === 'string');
  if (!leaf || (tester.passesNull && !countsAllNulls)) return undefined;
  if (!isVariant(field)) return [typedWitness(leaf.typed, field, tester)];
  const typed = shreddedField(valuesType(field.type.children[2]));
  return [typedWitness(leaf.typed, typed, tester), ...leaf.residuals.map((at) => residualWitness(at, field, tester))];
}

function typedWitness(leaf: readonly number[], field: Field, tester: Tester): Witness {
  const check = tester.checkFor(field);
  const { set, passesMembers, passesOthers } = check;
  const isSelective = passesMembers && !passesOthers && !tester.passesNull;
  const sought = isSelective && set.kind === 'points' ? set.points : [];
  const isFloat = DataType.isFloat(valuesType(field));
  return {
    leaf,
    sought,
    isWorthAsking: (method) => (method === 'bloom filter' ? sought.length > 0 : method !== 'dictionary' || isSelective),
    mayPass(zone) {
      if (tester.passesNull && (zone.isAllNull || zone.nullCount !== 0)) return true;
      if (zone.isAllNull) return false;
      if (zone.values) return tester.testLane(laneOf(field, zone.values)).includes(1);
      if (sought.length > 0 && zone.mayContain && !sought.some((value) => zone.mayContain?.(value))) return false;
      return (isFloat && zone.nanCount !== 0 && passesNaN(check)) || mayPassWithin(check, zone);
    },
  };
}

/** The bounds of a residual's bytes say nothing, but its dictionary holds whole values. */
function residualWitness(leaf: readonly number[], field: Field, tester: Tester): Witness {
  return {
    leaf,
    sought: [],
    isWorthAsking: (method) => method !== 'bloom filter',
    mayPass({ isAllNull, values }) {
      if (!values) return !isAllNull;
      // No scalar needs its metadata, so the values stand in for that too.
      const variants = new Data(variantType(), 0, values.length, 0, undefined, [values, values]);
      return tester.testColumn(field, variants).includes(1);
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
