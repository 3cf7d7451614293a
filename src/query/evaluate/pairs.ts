import type { Scalar } from '../../table/zones.ts';
import { scaled } from '../language/exact-number.ts';
import type { Operator } from '../language/syntax.ts';
import { type Family, familyOf } from './family.ts';
import type { Lane } from './lanes.ts';
import type { Mask } from './tester.ts';
import { compareScalars } from './value-set.ts';
import { SIGN, scalarAt, type Values, valuesOf, type Words } from './values.ts';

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
      const orderAt = orderOf(left, a, right, b);
      const marks = Uint8Array.from(HOLDS[operator], (holds) => +(holds === wanted));
      const [leftSlots, rightSlots] = [left.slots, right.slots];
      for (let slot = 0; slot < mask.length; slot++) {
        if ((leftSlots[slot] | rightSlots[slot]) >= 0)
          mask[slot] = marks[orderAt(leftSlots[slot], rightSlots[slot]) + 1];
      }
    }
  }
  return mask;
}

/** -1, 0 or 1 for a row of each side. */
type Order = (left: number, right: number) => number;

/** Columns in the same unit are compared as they are stored. Others go through a BigInt or a double for each row. */
function orderOf(left: Lane, a: Family, right: Lane, b: Family): Order {
  const [xs, ys] = [valuesOf(left.entries), valuesOf(right.entries)];
  if (a.factor === b.factor && a.scale === b.scale) {
    if ('numbers' in xs && 'numbers' in ys) return numberOrder(xs.numbers, ys.numbers);
    if ('words' in xs && 'words' in ys && xs.width === ys.width && xs.flip === ys.flip) return wordOrder(xs, ys);
  }
  const scale = xs.kind === 'floats' || ys.kind === 'floats' ? undefined : Math.max(a.scale, b.scale);
  const [leftAt, rightAt] = [readerOf(xs, a, scale), readerOf(ys, b, scale)];
  return (i, j) => Math.sign(compareScalars(leftAt(i), rightAt(j)));
}

function numberOrder(xs: ArrayLike<number>, ys: ArrayLike<number>): Order {
  return (i, j) => (xs[i] < ys[j] ? -1 : xs[i] > ys[j] ? 1 : +Number.isNaN(xs[i]) - +Number.isNaN(ys[j]));
}

function wordOrder({ words: xs, width, flip }: Words, { words: ys }: Words): Order {
  return (i, j) => {
    for (let word = width - 1; word >= 0; word--) {
      const asSigned = word === width - 1 ? flip : SIGN;
      const x = xs[i * width + word] ^ asSigned;
      const y = ys[j * width + word] ^ asSigned;
      if (x !== y) return x < y ? -1 : 1;
    }
    return 0;
  };
}

/** Gives integers at `sharedScale`, or without one doubles. */
function readerOf(values: Values, { factor, scale }: Family, sharedScale?: number): (row: number) => Scalar {
  if (values.kind === 'bytes' || values.kind === 'floats') return (row) => scalarAt(values, row);
  if (sharedScale === undefined) return (row) => Number(`${scalarAt(values, row)}e${-scale}`);
  const [multiplier] = scaled({ digits: factor, exponent: -scale }, sharedScale);
  return (row) => (scalarAt(values, row) as bigint) * multiplier;
}
