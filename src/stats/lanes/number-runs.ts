// The two ways to measure a run of numbers: in wasm where they fit in 64 bits, and as bigints where they do not.

import { firstPassing } from '../../io/ranges.ts';
import { type Amount, greater, lesser, type NumberDomain } from '../domain.ts';
import type { Moments } from '../sketches/moments.ts';
import type { Run, Workspace } from '../workspace.ts';

export interface NumberRun {
  readonly moments: Moments;
  /** Adds each weight to a bin. `edges` are those between the bins, so there is one fewer, and at least one. */
  bin(edges: readonly Amount[], counts: Float64Array): void;
}

/** What to add to an integer's key to get its value. */
export const biasOf = (domain: NumberDomain): bigint => (domain.kind === 'integer' && domain.isUint64 ? 2n ** 63n : 0n);

/** The two's complement integer in little-endian bytes, a multiple of 8 of them. */
export function wideAt(view: DataView, start: number, width: number): bigint {
  let value = view.getBigInt64(start + width - 8, true);
  for (let at = start + width - 16; at >= start; at -= 8) value = (value << 64n) | view.getBigUint64(at, true);
  return value;
}

/** The total weight, mean and deviation of the distances at an address. */
function spreadOf(workspace: Workspace, distances: number, { weights, count }: Run): number[] {
  const out = workspace.scratch.out.reserve(24);
  workspace.wasm.kernels.momentsOf(distances, weights, count, out);
  const [total, mean, variance] = workspace.floats(out, 3);
  return [total, mean, Math.sqrt(variance)];
}

function keyMoments(workspace: Workspace, domain: NumberDomain, run: Run): Moments {
  const { wasm, scratch } = workspace;
  const [distances, out] = [scratch.derived.reserve(8 * run.count), scratch.out.reserve(16)];
  wasm.kernels.extremeKeys(run.keys, run.count, domain.kind === 'float', out);
  if (domain.kind === 'float') {
    const [min, max] = workspace.floats(out, 2);
    const scale = 2 ** -Math.max(-1000, Math.min(1000, Math.ceil(Math.log2(Math.max(-min, max)))));
    wasm.kernels.floatDistances(run.keys, run.count, min, scale, distances);
    const [count, above, deviation] = spreadOf(workspace, distances, run);
    return { count, min, max, mean: Math.min(max, (min * scale + above) / scale), deviation: deviation / scale };
  }
  const [min, max] = [0, 8].map((at) => wasm.view.getBigInt64(out + at, true));
  wasm.kernels.integerDistances(run.keys, run.count, min, distances);
  const [count, mean, deviation] = spreadOf(workspace, distances, run);
  return { count, min: min + biasOf(domain), max: max + biasOf(domain), mean, deviation };
}

export function keyRun(workspace: Workspace, domain: NumberDomain, run: Run): NumberRun {
  const { wasm, scratch } = workspace;
  const isFloat = domain.kind === 'float';
  const moments = keyMoments(workspace, domain, run);
  return {
    moments,
    bin(edges, counts) {
      // Only the edges among this run's values are sure to fit in a key.
      const [first, last] = [moments.min, moments.max].map((end) => firstPassing(edges.length, (i) => edges[i] > end));
      if (first === last) {
        counts[first] += moments.count;
        return;
      }
      const [inner, bias] = [edges.slice(first, last), biasOf(domain)];
      const keys = isFloat
        ? Float64Array.from(inner, Number)
        : BigInt64Array.from(inner, (edge) => BigInt(edge) - bias);
      const touched = counts.subarray(first, last + 1);
      const [edgesAt, countsAt] = [scratch.derived.load(keys), scratch.out.load(touched)];
      wasm.kernels.binKeys(run.keys, run.weights, run.count, isFloat, edgesAt, inner.length, countsAt);
      touched.set(workspace.floats(countsAt, touched.length));
    },
  };
}

/** For the integers of `width` bytes at `address`. */
export function wideRun(workspace: Workspace, address: number, width: number, run: Run): NumberRun {
  const { view } = workspace.wasm;
  const values = Array.from({ length: run.count }, (_, i) => wideAt(view, address + i * width, width));
  const min = values.reduce(lesser);
  const max = values.reduce(greater);
  const distances = workspace.scratch.derived.load(Float64Array.from(values, (value) => Number(value - min)));
  const [count, mean, deviation] = spreadOf(workspace, distances, run);
  return {
    moments: { count, min, max, mean, deviation },
    bin(edges, counts) {
      workspace.floats(run.weights, run.count).forEach((weight, i) => {
        counts[firstPassing(edges.length, (edge) => edges[edge] > values[i])] += weight;
      });
    },
  };
}
