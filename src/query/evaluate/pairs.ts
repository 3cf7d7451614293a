import { DataType } from 'apache-arrow';
import type { Scalar } from '../../table/zones.ts';
import { scaled } from '../language/exact-number.ts';
import type { Operator } from '../language/syntax.ts';
import { type Family, familyOf } from './family.ts';
import type { Lane } from './lanes.ts';
import type { Mask } from './tester.ts';
import { compareScalars } from './value-set.ts';
import { scalarAt, valuesOf } from './values.ts';

/** Whether the operator holds where the left value is below, equal to and above the right. */
const HOLDS: Record<Operator, readonly boolean[]> = {
  '=': [false, true, false],
  '<>': [true, false, true],
  '<': [true, false, false],
  '<=': [true, true, false],
  '>': [false, false, true],
  '>=': [false, true, true],
};

/** Marks the slots where two columns compare as `wanted`. Against a float, an exact number is rounded to a double. */
export function testPairs(lefts: Lane[], operator: Operator, rights: Lane[], wanted: boolean, mask: Mask): Mask {
  for (const left of lefts) {
    for (const right of rights) {
      const [a, b] = [familyOf(left.field), familyOf(right.field)];
      if (!a || a.name !== b?.name) continue;
      const hasFloat = DataType.isFloat(left.entries.type) || DataType.isFloat(right.entries.type);
      const scale = hasFloat ? undefined : Math.max(a.scale, b.scale);
      const [leftAt, rightAt] = [readerOf(left, a, scale), readerOf(right, b, scale)];
      for (let slot = 0; slot < mask.length; slot++) {
        if (left.slots[slot] < 0 || right.slots[slot] < 0) continue;
        const order = compareScalars(leftAt(left.slots[slot]), rightAt(right.slots[slot]));
        mask[slot] = +(HOLDS[operator][Math.sign(order) + 1] === wanted);
      }
    }
  }
  return mask;
}

/** Gives integers at `sharedScale`, or without one doubles. */
function readerOf({ entries }: Lane, { factor, scale }: Family, sharedScale?: number): (row: number) => Scalar {
  const values = valuesOf(entries);
  if (values.kind === 'bytes' || values.kind === 'floats') return (row) => scalarAt(values, row);
  if (sharedScale === undefined) return (row) => Number(`${scalarAt(values, row)}e${-scale}`);
  const [multiplier] = scaled({ digits: factor, exponent: -scale }, sharedScale);
  return (row) => (scalarAt(values, row) as bigint) * multiplier;
}
