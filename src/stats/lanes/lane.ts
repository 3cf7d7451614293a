// A lane sums up values of one domain. A column has a few: its values, their lengths, or each kind in a Variant.

import type { Data } from 'apache-arrow';
import type { BinCounts } from '../bins/counts.ts';
import type { Moments } from '../sketches/moments.ts';
import type { SampleState } from '../sketches/sample.ts';
import type { TallyState } from '../sketches/tally.ts';

export interface LaneState {
  readonly tally: TallyState;
  /** Of numbers, once there is one. */
  readonly range?: { readonly moments: Moments; readonly bins: BinCounts; readonly sample: SampleState };
  /** Of floats: NaN, -Infinity, Infinity. */
  readonly apart?: readonly number[];
  /** Of strings, once there is one: the first and the last in byte order. */
  readonly extremes?: readonly Uint8Array[];
}

export interface Lane {
  /** `data` is not a dictionary array, and `weights` is the address of its rows' weights, which may be overwritten. */
  add(data: Data, weights: number): void;
  /** Keeps the count of this key exact. */
  pin(key: bigint): void;
  merge(state: LaneState): void;
  state(): LaneState;
}
