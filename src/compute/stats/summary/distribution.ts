import { TimeUnit } from 'apache-arrow';
import { durationText } from '../../../values/temporal-text.ts';
import { type BytesDomain, type NumberDomain, nanosPerTick } from '../../domain.ts';
import type { AccumulatorState } from '../accumulators/accumulator.ts';
import { LONGEST_EXTREME } from '../accumulators/bytes.ts';
import { type Binned, type ChartOptions, histogramAgainst, histogramOf } from '../bins/histogram.ts';
import { logHistogramAgainst, logHistogramOf } from '../bins/log-scale.ts';
import { decimalOf, inUnitsOf, plainDigits } from '../decimal.ts';
import { amountPoint, bytesPoint, numberPoint } from '../points.ts';
import { type Distribution, figure, type Point } from '../profile.ts';
import { CountedValues } from '../sketches/counted-values.ts';
import type { Moments } from '../sketches/moments.ts';
import { quartilesOf } from './quartiles.ts';

const CLOSE_TOGETHER = 1e-9;

/** With `whole`, the histograms have its bins. */
export function numberDistribution(
  domain: NumberDomain,
  accumulator: AccumulatorState | undefined,
  chart: ChartOptions,
  whole?: Distribution,
): Distribution {
  const [nan = 0, negativeInfinity = 0, positiveInfinity = 0] = accumulator?.apart ?? [];
  const nonFinite = domain.kind === 'float' ? figure({ nan, negativeInfinity, positiveInfinity }) : undefined;
  const against = whole?.histogram && {
    histogram: figure(histogramAgainst(domain, accumulator?.range?.bins, whole.histogram.value)),
    logHistogram: whole.logHistogram && figure(logHistogramAgainst(accumulator?.logCounts, whole.logHistogram.value)),
  };
  if (!accumulator?.range) return { nonFinite, ...against };
  const { moments, bins, sample } = accumulator.range;
  const { count, min, max } = moments;
  const quartiles = quartilesOf(domain, count, new CountedValues(accumulator.hitters), sample);
  return {
    min: figure(amountPoint(domain, min)),
    max: figure(amountPoint(domain, max)),
    ...momentFigures(domain, moments),
    quartiles: { ...quartiles, value: quartiles.value.map((amount) => amountPoint(domain, amount)) },
    ...(against ?? histogramsOf(domain, { min, max, bins }, accumulator.logCounts, chart)),
    nonFinite,
  };
}

function histogramsOf(
  domain: NumberDomain,
  binned: Binned,
  logCounts: Float64Array | undefined,
  chart: ChartOptions,
): Distribution {
  const even = histogramOf(domain, binned, chart);
  const log = logCounts && logHistogramOf(domain, binned, logCounts, even, chart.maxBins);
  return { histogram: figure(even), logHistogram: log && figure(log) };
}

export function momentFigures(
  domain: NumberDomain,
  moments: Moments,
): Pick<Distribution, 'sum' | 'mean' | 'deviation'> {
  const { count } = moments;
  const deviation = moments.deviation * Math.sqrt(count / (count - 1));
  const isSummed = ['integer', 'float', 'duration'].includes(domain.kind);
  return {
    sum: isSummed ? figure(sumPoint(domain, moments)) : undefined,
    mean: figure(meanPoint(domain, moments)),
    deviation: count > 1 ? figure(lengthPoint(domain, deviation)) : undefined,
  };
}

function sumPoint(domain: NumberDomain, { sum }: Moments): Point {
  if (typeof sum === 'bigint') return amountPoint(domain, sum);
  return numberPoint(String(Number.isFinite(sum[0]) ? sum[0] + sum[1] : sum[0]));
}

function meanPoint(domain: NumberDomain, { min, mean }: Moments): Point {
  if (typeof min === 'number') return numberPoint(String(mean));
  const rounded = min + BigInt(Math.round(mean));
  if (nanosPerTick(domain)) return amountPoint(domain, rounded);
  if (domain.kind !== 'integer' || mean >= Math.abs(Number(min)) * CLOSE_TOGETHER)
    return lengthPoint(domain, Number(rounded) + (mean - Math.round(mean)));
  // A double would blur large values that lie close together, and could put their mean outside them.
  const above = decimalOf(Number(mean.toPrecision(12)));
  const exponent = Math.min(0, above.exponent);
  const digits = inUnitsOf({ digits: min, exponent: 0 }, exponent) + inUnitsOf(above, exponent);
  return numberPoint(plainDigits({ digits, exponent: exponent - domain.scale }));
}

/** For a distance, in the units in which the domain's values are stored. */
function lengthPoint(domain: NumberDomain, length: number): Point {
  const tick = nanosPerTick(domain);
  if (!tick) return numberPoint(String(domain.kind === 'integer' ? length / 10 ** domain.scale : length));
  const seconds = (length * Number(tick)) / 1e9;
  const unit = seconds >= 60 ? TimeUnit.SECOND : seconds >= 1 ? TimeUnit.MILLISECOND : TimeUnit.NANOSECOND;
  return { text: durationText(BigInt(Math.round(seconds * 1000 ** unit)), unit), position: seconds };
}

export function bytesDistribution(domain: BytesDomain, accumulator: AccumulatorState | undefined): Distribution {
  // The bytes of intervals are not in their order.
  if (!accumulator?.extremes || domain.kind === 'interval') return {};
  const [min, max] = accumulator.extremes.map((bytes) => {
    const isCut = bytes.length > LONGEST_EXTREME;
    return figure(bytesPoint(domain, bytes, isCut), !isCut);
  });
  return { min, max };
}
