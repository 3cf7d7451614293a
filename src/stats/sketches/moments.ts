import { type Amount, greater, lesser } from '../domain.ts';

export interface Moments {
  readonly count: number;
  readonly min: Amount;
  readonly max: Amount;
  /** For integers, how far the mean is above `min`, so that large ones that lie close together keep their digits. */
  readonly mean: number;
  /** Of the population. Unlike a sum of squares, it cannot overflow. */
  readonly deviation: number;
}

/** The pairwise update of Chan, Golub and LeVeque. */
export function joinMoments(a: Moments | undefined, b: Moments): Moments {
  if (!a) return b;
  const count = a.count + b.count;
  const min = lesser(a.min, b.min);
  const meanOf = (part: Moments): number => part.mean + (typeof min === 'bigint' ? Number(BigInt(part.min) - min) : 0);
  const [major, minor] = a.count >= b.count ? [a, b] : [b, a];
  const [majorShare, minorShare] = [major.count / count, minor.count / count];
  // The whole gap between two doubles may not be one.
  const halfGap = meanOf(minor) / 2 - meanOf(major) / 2;
  return {
    count,
    min,
    max: greater(a.max, b.max),
    mean: meanOf(major) + halfGap * (2 * minorShare),
    deviation: Math.hypot(
      major.deviation * Math.sqrt(majorShare),
      minor.deviation * Math.sqrt(minorShare),
      halfGap * (2 * Math.sqrt(majorShare * minorShare)),
    ),
  };
}
