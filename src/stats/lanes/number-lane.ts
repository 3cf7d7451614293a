import { type Data, DataType } from 'apache-arrow';
import { corrupt } from '../../errors.ts';
import { type BinCounts, covering, gridOf } from '../bins/counts.ts';
import type { Grid } from '../bins/grid.ts';
import type { Amount, NumberDomain } from '../domain.ts';
import { joinMoments, type Moments } from '../sketches/moments.ts';
import { Sample } from '../sketches/sample.ts';
import { Tally } from '../sketches/tally.ts';
import type { Run, Workspace } from '../workspace.ts';
import { byteWidthOf, hashedRun } from './bytes-lane.ts';
import type { Lane, LaneState } from './lane.ts';
import { keyRun, type NumberRun, wideRun } from './number-runs.ts';

/** Sums up booleans, numbers, dates or times. */
export class NumberLane implements Lane {
  readonly #workspace: Workspace;
  readonly #domain: NumberDomain;
  readonly #isWide: boolean;
  readonly #grid: Grid;
  readonly #tally: Tally;
  readonly #sample: Sample;
  readonly #apart = [0, 0, 0];
  #moments: Moments | undefined;
  #bins: BinCounts[] = [];
  /** Those between the bins. */
  #edges: Amount[] | undefined;

  constructor(workspace: Workspace, domain: NumberDomain) {
    this.#workspace = workspace;
    this.#domain = domain;
    this.#isWide = domain.kind === 'integer' && domain.isWide === true;
    this.#grid = gridOf(domain);
    this.#tally = new Tally(workspace, this.#isWide);
    this.#sample = new Sample(workspace);
  }

  add(data: Data, weights: number): void {
    if (this.#isWide) this.#addWide(data, weights);
    else this.addKeys(this.#keysOf(data, weights));
  }

  /** Leaves the run as it is. */
  addKeys(run: Run): void {
    this.#tally.add(run);
    this.#measureKeys(run);
  }

  /** Adds to all figures but those of distinct and frequent values. */
  addUntallied(data: Data): void {
    this.#measureKeys(this.#keysOf(data, this.#workspace.weigh(data)));
  }

  pin(key: bigint): void {
    this.#tally.pin(key);
  }

  merge({ tally, range, apart = [] }: LaneState): void {
    this.#tally.merge(tally);
    this.#addApart(apart);
    if (!range) return;
    this.#moments = joinMoments(this.#moments, range.moments);
    this.#bins = [covering(this.#grid, this.#moments.min, this.#moments.max, ...this.#bins, range.bins)];
    this.#edges = undefined;
    this.#sample.merge(range.sample);
  }

  state(): LaneState {
    const [moments, [bins]] = [this.#moments, this.#bins];
    return {
      tally: this.#tally.state(),
      range: moments && { moments, bins: { ...bins, counts: bins.counts.slice() }, sample: this.#sample.state() },
      apart: this.#domain.kind === 'float' ? [...this.#apart] : undefined,
    };
  }

  #keysOf(data: Data, weights: number): Run {
    const workspace = this.#workspace;
    const { kernels } = workspace.wasm;
    if (this.#domain.kind === 'boolean') return booleanKeys(workspace, data, weights);
    const { length, type } = data;
    const width = byteWidthOf(data);
    const [values, keys] = [workspace.loadValues(data, width), workspace.scratch.keys.reserve(8 * length)];
    if (this.#domain.kind === 'float') {
      const apart = workspace.scratch.out.reserve(24);
      const count = kernels.floatKeys(values, width, length, weights, keys, apart);
      this.#addApart(workspace.floats(apart, 3));
      return { count, keys, weights };
    }
    if (width > 8 && !kernels.fitsInKeys(values, width, length, weights))
      throw corrupt('a decimal has more digits than its type allows');
    const isSigned = !DataType.isInt(type) || type.isSigned;
    return { count: kernels.integerKeys(values, width, isSigned, length, weights, keys), keys, weights };
  }

  #addWide(data: Data, weights: number): void {
    const workspace = this.#workspace;
    const { wasm } = workspace;
    const width = byteWidthOf(data);
    const run = hashedRun(workspace, data, weights);
    if (run.count === 0) return;
    this.#tally.add(run);
    // The values close up, as their weights have.
    const [spans, values] = [workspace.words(run.spans, 2 * run.count), workspace.scratch.values.address];
    for (let i = 0; run.count < data.length && i < run.count; i++)
      wasm.bytes.copyWithin(values + i * width, spans[2 * i], spans[2 * i] + width);
    const isNarrow = wasm.kernels.fitsInKeys(values, width, run.count, weights);
    if (isNarrow) wasm.kernels.integerKeys(values, width, true, run.count, weights, run.keys);
    const numbers = isNarrow ? keyRun(workspace, this.#domain, run) : wideRun(workspace, values, width, run);
    this.#measure(numbers);
    this.#sample.add(values, width, weights, run.count, numbers.moments.count);
  }

  #measureKeys(run: Run): void {
    if (run.count === 0) return;
    const numbers = keyRun(this.#workspace, this.#domain, run);
    this.#measure(numbers);
    this.#sample.add(run.keys, 8, run.weights, run.count, numbers.moments.count);
  }

  #measure(numbers: NumberRun): void {
    const before = this.#moments;
    this.#moments = joinMoments(before, numbers.moments);
    const { min, max } = this.#moments;
    if (min !== before?.min || max !== before.max) {
      this.#bins = [covering(this.#grid, min, max, ...this.#bins)];
      this.#edges = undefined;
    }
    const [{ level, first, length, counts }] = this.#bins;
    this.#edges ??= Array.from({ length: length - 1 }, (_, i) => this.#grid.edge(level, first + BigInt(i + 1)));
    numbers.bin(this.#edges, counts);
  }

  #addApart(counts: ArrayLike<number>): void {
    for (let i = 0; i < counts.length; i++) this.#apart[i] += counts[i];
  }
}

function booleanKeys(workspace: Workspace, data: Data, weights: number): Run {
  const { wasm, scratch } = workspace;
  const bits = workspace.loadBits(data.values, data);
  const weighBits = (): number => wasm.kernels.weighBits(bits, data.offset % 8, data.length, weights);
  const trues = weighBits();
  wasm.bytes.fill(0xff, bits, bits + (data.length >> 3) + 2);
  const totals = Float64Array.of(weighBits() - trues, trues);
  const [keys, pair] = [scratch.keys.load(BigInt64Array.of(0n, 1n)), scratch.weights.load(totals)];
  return { count: wasm.kernels.integerKeys(keys, 8, true, 2, pair, keys), keys, weights: pair };
}
