// Gathers records into batches: as Variants, as typed columns, or as both.

import type { Data, Field } from 'apache-arrow';
import { makeArray } from '../../arrow/array.ts';
import { markOf } from '../../arrow/bad-lines.ts';
import { utf8 } from '../../io/utf8.ts';
import type { OutputAllocator } from '../../kernels/batch-memory.ts';
import { type Projection, projectFields } from '../../table/projection.ts';
import { JsonVariantBuilder } from '../../variant/json/builder.ts';
import type { JsonFault } from '../../variant/json/faults.ts';
import { JsonParser } from '../../variant/json/parser.ts';
import type { Pass } from '../stream/pass.ts';
import type { RowBuilder } from '../text/rows/syntax.ts';
import { BadLineMarks } from '../text/types/bad-lines.ts';
import { type BuiltColumn, ColumnBuilder, putFault } from '../text/types/builder.ts';
import type { ColumnPlan } from '../text/types/plan.ts';
import { newKeyMap } from './key-map.ts';
import { hasKeyColumns } from './plan.ts';
import { Records } from './records.ts';
import type { JsonSplitter } from './splitter.ts';

/** Where records go. */
export interface RecordSink {
  byteLength(rows: number): number;
  /** Makes the latest record `row`, or says why it cannot be. */
  put(records: Records, row: number): JsonFault | undefined;
  mark(records: Records, row: number, fault: JsonFault): void;
  take(rows: number, memory: OutputAllocator): Data[];
}

/** `record` is the whole field, and `projection` what is requested of it. */
export function variantSink(pass: Pass, record: Field, { children }: Projection): RecordSink {
  const builder = new JsonVariantBuilder(pass.wasm, pass.arena);
  const [{ type }] = projectFields([record], [{ index: 0, children }]);
  return {
    byteLength: () => builder.byteLength,
    put: ({ address, length }) => builder.add(address, length),
    mark: (records, _, fault) => builder.addMark(markOf(records.badLine(fault))),
    take(length, memory) {
      const whole = builder.take(memory);
      return [
        children ? makeArray({ type, length, children: children.map(({ index }) => whole.children[index]) }) : whole,
      ];
    },
  };
}

function keyMapOf(pass: Pass, columns: readonly BuiltColumn[]): number {
  const map = newKeyMap(pass, columns.length);
  const entries = columns.flatMap((parent) =>
    parent.plan.type === 'struct'
      ? parent.children.map((child) => ({ parent, child, key: utf8(child.plan.name) }))
      : [],
  );
  const keys = pass.buffer();
  for (const { key } of entries) pass.append(keys, key);
  let { address } = keys;
  for (const { parent, child, key } of entries) {
    pass.wasm.kernels.addEntry(map, parent.address, address, key.length, child.address);
    address += key.length;
  }
  return map;
}

/** Gives the `requested` columns of `plan`. */
export function columnSink(pass: Pass, plan: ColumnPlan, requested: readonly Projection[]): RecordSink {
  const { kernels } = pass.wasm;
  const marks = new BadLineMarks(plan, requested);
  const builder = new ColumnBuilder(pass, marks.plan);
  const target = hasKeyColumns(plan) ? builder.root : builder.root.children.at(0);
  const keys = keyMapOf(pass, builder.all);
  const parser = new JsonParser(pass.wasm, pass.arena);
  const spare = pass.arena.block();
  return {
    byteLength: (rows) => builder.byteLength(rows) + marks.byteLength,
    put({ address, length, line }, row) {
      const fault = parser.parse(address, length, false);
      if (fault || !target) return fault;
      const status = kernels.putRecord(target.address, row, keys, parser.work, spare.reserve(length));
      if (status >= 0) return undefined;
      throw putFault(status, () => ({
        place: `${pass.reader.name}, line ${line}`,
        value: 'a value',
        plan: (builder.all.find((column) => column.address === kernels.misfitColumn()) ?? target).plan,
      }));
    },
    mark: (records, row, fault) => marks.add(row, () => records.badLine(fault)),
    take: (rows, memory) => marks.beside(builder.take(rows, memory)),
  };
}

/** Gives the columns of `sink` as one struct of `type`. */
export const structSink = (sink: RecordSink, type: Field['type']): RecordSink => ({
  ...sink,
  take: (length, memory) => [makeArray({ type, length, children: sink.take(length, memory) })],
});

/** Between two looks at a batch's size. Every row takes room in every column, however short its text. */
const MAX_BYTES_AT_ONCE = 2 * 2 ** 20;

export class JsonRows implements RowBuilder<JsonSplitter> {
  length = 0;
  readonly #records: Records;
  readonly #sinks: readonly RecordSink[];
  readonly #marksBadRows: boolean;
  readonly #maxRows: number;

  constructor(pass: Pass, sinks: readonly RecordSink[], marksBadRows: boolean) {
    this.#records = new Records(pass);
    this.#sinks = sinks;
    this.#marksBadRows = marksBadRows;
    const rowBytes = sinks.reduce((sum, sink) => sum + sink.byteLength(1), 8);
    this.#maxRows = Math.ceil(MAX_BYTES_AT_ONCE / rowBytes);
  }

  get byteLength(): number {
    return this.#sinks.reduce((sum, sink) => sum + sink.byteLength(this.length), 0);
  }

  add(splitter: JsonSplitter, start: number, end: number): number {
    const records = this.#records;
    const stop = Math.min(end, splitter.sureRows, start + this.#maxRows);
    // The start of a record that goes on in the next piece is kept until then.
    if (start === splitter.sureRows && start < splitter.rowsStarted) records.take(splitter, start);
    for (let row = start; row < stop; row++) {
      records.take(splitter, row);
      for (const sink of this.#sinks) {
        const fault = records.flaw ?? sink.put(records, this.length);
        if (fault && !this.#marksBadRows) throw records.error(fault);
        if (fault) sink.mark(records, this.length, fault);
      }
      this.length++;
    }
    return Math.max(0, stop - start);
  }

  take(memory: OutputAllocator): Data[] {
    const { length } = this;
    this.length = 0;
    return this.#sinks.flatMap((sink) => sink.take(length, memory));
  }
}
