import { compareScalars } from '../../table/scalar-order.ts';
import type { Scalar } from '../../table/zone-maps.ts';
import type { LikePattern } from './like.ts';

export interface Endpoint {
  readonly value: Scalar;
  readonly isOpen: boolean;
}

export interface Interval {
  readonly low?: Endpoint;
  readonly high?: Endpoint;
}

/** Values of one type, in its own units. */
export type ValueSet =
  | ({ readonly kind: 'interval' } & Interval)
  | { readonly kind: 'points'; readonly points: readonly Scalar[] }
  | { readonly kind: 'like'; readonly pattern: LikePattern };

export const passesLow = (value: Scalar, low?: Endpoint): boolean =>
  !low || compareScalars(value, low.value) >= Number(low.isOpen);

export const passesHigh = (value: Scalar, high?: Endpoint): boolean =>
  !high || compareScalars(high.value, value) >= Number(high.isOpen);

export const isWithin = (value: Scalar, { low, high }: Interval): boolean =>
  passesLow(value, low) && passesHigh(value, high);
