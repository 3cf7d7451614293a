import type { Data } from 'apache-arrow';
import { compareBytes } from '../../../io/compare-bytes.ts';
import type { BytesDomain } from '../../domain.ts';
import { HeavyHitters } from '../sketches/heavy-hitters.ts';
import type { Run, Workspace } from '../workspace.ts';
import type { Accumulator, AccumulatorState } from './accumulator.ts';

/** Of a longer least or greatest value, one more byte is kept, to show that it is cut. */
export const LONGEST_EXTREME = 4096;

export const byteWidthOf = ({ stride, values }: Data): number => stride * values.BYTES_PER_ELEMENT;

/** The hashes of the values that have weight. */
export function hashedRun(workspace: Workspace, data: Data, weights: number): Required<Run> {
  const { wasm, scratch } = workspace;
  const { length, valueOffsets } = data;
  const [keys, spans] = [scratch.keys.reserve(8 * length), scratch.spans.reserve(8 * length)];
  const offsets = valueOffsets ? scratch.offsets.load(valueOffsets.subarray(0, length + 1)) : 0;
  const bytes = valueOffsets
    ? scratch.values.load(data.values.subarray(valueOffsets[0], valueOffsets[length])) - valueOffsets[0]
    : workspace.loadValues(data, byteWidthOf(data));
  const count = wasm.kernels.spansOf(bytes, offsets, byteWidthOf(data), length, weights, spans);
  wasm.kernels.hashSpans(spans, count, keys);
  return { count, keys, weights, spans };
}

/** Sums up strings, and hands their lengths on. */
export class BytesAccumulator implements Accumulator {
  readonly #workspace: Workspace;
  readonly #domain: BytesDomain;
  readonly #hitters: HeavyHitters;
  readonly #onLengths: ((lengths: Run) => void) | undefined;
  #extremes: readonly Uint8Array[] | undefined;

  constructor(workspace: Workspace, domain: BytesDomain, onLengths?: (lengths: Run) => void) {
    this.#workspace = workspace;
    this.#domain = domain;
    this.#hitters = new HeavyHitters(workspace, true);
    this.#onLengths = onLengths;
  }

  add(data: Data, weights: number): void {
    const { wasm, scratch } = this.#workspace;
    const run = hashedRun(this.#workspace, data, weights);
    const { count, keys, spans } = run;
    if (count === 0) return;
    this.#hitters.add(run);
    const out = scratch.out.reserve(16);
    wasm.kernels.extremeSpans(spans, count, out);
    const ends = this.#workspace.words(out, 4);
    this.#widen([0, 2].map((at) => wasm.copyOut(ends[at], Math.min(ends[at + 1], LONGEST_EXTREME + 1))));
    if (!this.#onLengths) return;
    wasm.kernels.spanLengths(spans, count, this.#domain.kind === 'text', keys);
    this.#onLengths({ count, keys, weights });
  }

  pin(key: bigint): void {
    this.#hitters.pin(key);
  }

  merge({ hitters, extremes }: AccumulatorState): void {
    this.#hitters.merge(hitters);
    if (extremes) this.#widen(extremes);
  }

  state(): AccumulatorState {
    return { hitters: this.#hitters.state(), extremes: this.#extremes?.map((bytes) => bytes.slice()) };
  }

  #widen(others: readonly Uint8Array[]): void {
    const all = [...others, ...(this.#extremes ?? [])].sort(compareBytes);
    this.#extremes = [all[0], all[all.length - 1]];
  }
}
