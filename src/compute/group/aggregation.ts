// One hash aggregation: of some rows, or of those whose keys lie in a range of hashes.

import { type Data, Field, type RecordBatch, type Schema } from 'apache-arrow';
import { take } from '../../arrow/take.ts';
import { allIndices, withoutDictionary } from '../../arrow/take-indices.ts';
import { isVariant, variantField } from '../../arrow/variant-field.ts';
import { valuesType } from '../../paths/field.ts';
import { projectionOf } from '../../table/projection.ts';
import { DEFAULT_CHUNK } from '../../table/table.ts';
import type { Rows } from '../expression/bound.ts';
import { createProgram, namingRow, type Program, resultArray } from '../expression/program.ts';
import type { RowsRequest } from '../filter/read.ts';
import { canDecode, decodeKeys } from '../keys/decode.ts';
import { encodeKeys } from '../keys/encode.ts';
import { ALL_HASHES, type FoundKeys, type HashRange, KeyTable } from '../keys/key-table.ts';
import { sortKeys } from '../keys/radix.ts';
import { loadDictionary, storeArray } from '../vector/arrays.ts';
import { familyOf } from '../vector/family.ts';
import { type ComputeWasm, type Frame, startComputeWasm, withFrame } from '../vector/frame.ts';
import { type Aggregator, aggregatorOf } from './aggregators.ts';
import type { Aggregate, Pass } from './plan.ts';

/** Some groups: an array for each key, and then for each result or each saved state. */
export type GroupChunk = readonly Data[];

export const arrayBytes = (arrays: readonly Data[]): number =>
  arrays.reduce((sum, { byteLength }) => sum + byteLength, 0);

/** It has a wasm instance to itself, so that its memory goes back when it is dropped. */
export class Aggregation {
  /** What batches must be read with. */
  readonly request: RowsRequest;
  readonly keyFields: readonly Field[];
  readonly #wasm: ComputeWasm;
  readonly #pass: Pass;
  readonly #program: Program;
  readonly #table: KeyTable;
  readonly #aggregators: readonly Aggregator[];
  /** Where keys cannot be decoded: the values in the first row of each group, in the order of the groups. */
  readonly #firstValues: (readonly Data[])[] | undefined;
  #keyBytes = 0;

  static async start(schema: Schema, pass: Pass, range = ALL_HASHES): Promise<Aggregation> {
    const nodes = [...pass.keys.map(({ node }) => node), ...pass.aggregates.flatMap(({ argument }) => argument ?? [])];
    return new Aggregation(await startComputeWasm(), pass, await createProgram(schema, nodes), range);
  }

  private constructor(wasm: ComputeWasm, pass: Pass, program: Program, range: HashRange) {
    this.#wasm = wasm;
    this.#pass = pass;
    this.#program = program;
    this.#table = new KeyTable(wasm, range);
    this.#aggregators = pass.aggregates.map((aggregate) => aggregatorOf(wasm, aggregate));
    this.keyFields = pass.keys.map(({ name, node }) => {
      const field = program.fieldOf(node);
      return isVariant(field)
        ? variantField(name, field.type)
        : new Field(name, valuesType(field), true, field.metadata);
    });
    this.#firstValues = this.keyFields.every(canDecode) ? undefined : [];
    // Within a nested key, a dictionary would give its chunks different types.
    const keepDictionaries = pass.keys.every(({ node }) => familyOf(node.field));
    this.request = { ...program.chunk, columns: projectionOf(program.needs), keepDictionaries, borrowsBatches: true };
    // Without keys there is one group, even of no rows.
    if (pass.keys.length === 0) withFrame(wasm, 1, (frame) => this.#groupsOf(frame, []));
  }

  get byteLength(): number {
    const held = this.#aggregators.flatMap(({ states, heapBytes = 0 }) => [
      heapBytes,
      ...states.map(({ length }) => length),
    ]);
    return held.reduce((sum, bytes) => sum + bytes, this.#table.byteLength + this.#keyBytes);
  }

  get isAscending(): boolean {
    return this.#table.isAscending;
  }

  add(batch: RecordBatch): void {
    withFrame(this.#wasm, batch.numRows, (frame) => {
      const rowsIn = (active?: number): Rows => this.#program.rowsIn(frame, batch, this.request.columns, active);
      const all = rowsIn();
      const keys = this.#pass.keys.map(({ node }) => resultArray(all, node));
      const { wanted, numbers } = this.#groupsByCodes(frame, keys) ?? this.#groupsOf(frame, keys);
      const rows = rowsIn(wanted);
      for (const aggregator of this.#aggregators) frame.scoped(() => aggregator.add(rows, numbers));
    });
  }

  /** Takes in a chunk that another aggregation has saved. */
  merge(chunk: GroupChunk): void {
    const rest = [...chunk];
    const next = (): Data => rest.shift() as Data;
    withFrame(this.#wasm, chunk[0].length, (frame) => {
      const { wanted, numbers } = this.#groupsOf(frame, this.keyFields.map(next));
      for (const aggregator of this.#aggregators) aggregator.merge(frame, numbers, wanted, next);
    });
  }

  save(): GroupChunk[] {
    return this.#chunks(undefined, (frame, aggregator, groups) => aggregator.save(frame, groups));
  }

  /** The groups in the order of their keys, for `finish`, where they have it already or it can give them in any. */
  async order(signal?: AbortSignal): Promise<Uint32Array | undefined> {
    const { keys, count, isAscending } = this.#table;
    if (isAscending) return new Uint32Array(allIndices(count).buffer);
    return this.#firstValues ? undefined : sortKeys(this.#wasm, keys, count, signal);
  }

  finish(order?: Uint32Array): GroupChunk[] {
    return this.#chunks(order, (frame, aggregator, groups, { text, field }) =>
      namingRow(undefined, () => [storeArray(frame, { ...aggregator.finish(frame, groups), field })], text),
    );
  }

  /** Where all keys are dictionaries with few entries, each combination of indices is looked up once. */
  #groupsByCodes(frame: Frame, arrays: readonly Data[]): Omit<FoundKeys, 'newRows'> | undefined {
    const { kernels, length } = frame;
    const combinations = arrays.reduce(
      (product, { dictionary }) => product * ((dictionary?.length ?? Infinity) + 1),
      1,
    );
    if (combinations > length) return undefined;
    const [codes, firstRows, numbers, wanted] = [frame.filled(0, 4), frame.slots(4), frame.slots(4), frame.filled(1)];
    for (const data of arrays) loadDictionary(frame, data, codes);
    const distinct = frame.resized(
      kernels.denseCodes(codes, length, frame.resized(combinations).filled(0, 4), firstRows),
    );
    const rows = new Int32Array(distinct.copyOut(firstRows, 4).buffer);
    const found = this.#groupsOf(
      distinct,
      arrays.map((data) => take(data, rows)),
    );
    kernels.takeSlots(found.numbers, found.wanted, distinct.length, 4, codes, length, numbers, wanted);
    return { wanted, numbers };
  }

  #groupsOf(frame: Frame, arrays: readonly Data[]): FoundKeys {
    const all = frame.filled(1);
    const found = this.#table.find(
      frame,
      encodeKeys(
        frame,
        arrays.map((data, i) => ({ field: this.keyFields[i], data })),
        all,
      ),
      all,
    );
    const { newRows } = found;
    if (newRows.length === 0) return found;
    for (const { states } of this.#aggregators) for (const one of states) one.grow(this.#table.count);
    if (!this.#firstValues) return found;
    const values = arrays.map((data) => withoutDictionary(take(data, newRows)));
    this.#firstValues.push(values);
    this.#keyBytes += arrayBytes(values);
    return found;
  }

  #chunks(
    order: Uint32Array | undefined,
    emit: (frame: Frame, aggregator: Aggregator, groups: number, aggregate: Aggregate) => Data[],
  ): GroupChunk[] {
    const { keys, count, byteLength } = this.#table;
    const numbers = order ?? allIndices(count);
    const step = Math.min(DEFAULT_CHUNK.chunkSize, Math.ceil((DEFAULT_CHUNK.chunkBytes * count) / byteLength));
    const chunks: GroupChunk[] = [];
    for (let first = 0, length = 0; first < count; first += length) {
      const values = this.#firstValues?.[chunks.length];
      length = values?.[0].length ?? Math.min(step, count - first);
      withFrame(this.#wasm, length, (frame) => {
        const groups = frame.load(numbers.subarray(first, first + length));
        const results = this.#aggregators.flatMap((aggregator, i) =>
          frame.scoped(() => emit(frame, aggregator, groups, this.#pass.aggregates[i])),
        );
        chunks.push([...(values ?? decodeKeys(frame, this.keyFields, keys, groups)), ...results]);
      });
    }
    return chunks;
  }
}
