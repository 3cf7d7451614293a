import { TimeUnit } from 'apache-arrow';
import { durationText } from '../../values/temporal-text.ts';
import { type ChartOptions, histogramAgainst, histogramOf } from '../bins/histogram.ts';
import { type BytesDomain, type NumberDomain, nanosPerTick } from '../domain.ts';
import { LONGEST_EXTREME } from '../lanes/bytes-lane.ts';
import type { LaneState } from '../lanes/lane.ts';
import { amountPoint, bytesPoint, numberPoint } from '../points.ts';
import { type Distribution, figure, type Histogram, type Point } from '../profile.ts';
import type { Moments } from '../sketches/moments.ts';
import { Tallied } from '../sketches/tallied.ts';
import { quartilesOf } from './quartiles.ts';

/** With `whole`, the histogram has its bins. */
export function numberDistribution(
  domain: NumberDomain,
  lane: LaneState | undefined,
  chart: ChartOptions,
  whole?: Histogram,
): Distribution {
  const [nan = 0, negativeInfinity = 0, positiveInfinity = 0] = lane?.apart ?? [];
  const nonFinite = domain.kind === 'float' ? figure({ nan, negativeInfinity, positiveInfinity }) : undefined;
  const against = whole && figure(histogramAgainst(domain, lane?.range?.bins, whole));
  if (!lane?.range) return { nonFinite, histogram: against };
  const { moments, bins, sample } = lane.range;
  const { count, min, max } = moments;
  const quartiles = quartilesOf(domain, count, new Tallied(lane.tally), sample);
  const deviation = moments.deviation * Math.sqrt(count / (count - 1));
  return {
    min: figure(amountPoint(domain, min)),
    max: figure(amountPoint(domain, max)),
    mean: figure(meanPoint(domain, moments)),
    deviation: count > 1 ? figure(lengthPoint(domain, deviation)) : undefined,
    quartiles: { ...quartiles, value: quartiles.value.map((amount) => amountPoint(domain, amount)) },
    histogram: against ?? figure(histogramOf(domain, { min, max, bins }, chart)),
    nonFinite,
  };
}

function meanPoint(domain: NumberDomain, { min, mean }: Moments): Point {
  if (typeof min === 'number') return numberPoint(String(mean));
  const rounded = min + BigInt(Math.round(mean));
  if (nanosPerTick(domain)) return amountPoint(domain, rounded);
  return lengthPoint(domain, Number(rounded) + (mean - Math.round(mean)));
}

/** For a distance, in the units in which the domain's values are stored. */
function lengthPoint(domain: NumberDomain, length: number): Point {
  const tick = nanosPerTick(domain);
  if (!tick) return numberPoint(String(domain.kind === 'integer' ? length / 10 ** domain.scale : length));
  const seconds = (length * Number(tick)) / 1e9;
  const unit = seconds >= 60 ? TimeUnit.SECOND : seconds >= 1 ? TimeUnit.MILLISECOND : TimeUnit.NANOSECOND;
  return { text: durationText(BigInt(Math.round(seconds * 1000 ** unit)), unit), position: seconds };
}

export function bytesDistribution(domain: BytesDomain, lane: LaneState | undefined): Distribution {
  // The bytes of intervals are not in their order.
  if (!lane?.extremes || domain.kind === 'interval') return {};
  const [min, max] = lane.extremes.map((bytes) => {
    const isCut = bytes.length > LONGEST_EXTREME;
    return figure(bytesPoint(domain, bytes, isCut), !isCut);
  });
  return { min, max };
}
