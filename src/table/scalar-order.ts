import { compareBytes } from '../io/compare-bytes.ts';
import type { Scalar, Zone } from './zone-maps.ts';

/** Orders two values of one type. NaN equals itself and is above all numbers; the two zeros are equal. */
export function compareScalars(a: Scalar, b: Scalar): number {
  if (typeof a === 'object' && typeof b === 'object') return compareBytes(a, b);
  return a < b ? -1 : a > b ? 1 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

/** Neither bound, if either shows that the writer compared wrongly. */
export function soundBounds(min: Scalar | undefined, max: Scalar | undefined): Pick<Zone, 'min' | 'max'> {
  if (Number.isNaN(min) || Number.isNaN(max)) return {};
  return min !== undefined && max !== undefined && compareScalars(min, max) > 0 ? {} : { min, max };
}
