import { Data, type Field, type RecordBatch } from 'apache-arrow';
import { makeBatch, makeSchema } from '../arrow/batch.ts';
import { located } from '../errors.ts';
import type { SourceReader } from '../io/reader.ts';
import { Arena } from '../kernels/block.ts';
import type { Layout } from '../table/layout.ts';
import { type Projection, projectFields } from '../table/projection.ts';
import type { ReadRequest, RowCounter, Table } from '../table/table.ts';
import { decodeText } from '../values/bytes-text.ts';
import { variantField } from '../variant/field.ts';
import type { JsonWasm } from '../variant/json/kernels.ts';
import { writtenKeys } from './key-order.ts';
import { layoutOf } from './layout.ts';
import { readRecords } from './read.ts';
import { checkpointBefore, noteProgress, type RowIndex } from './row-index.ts';
import { openText, Splitter } from './splitter.ts';
import type { Pass } from './text.ts';

const HEAD_BYTES = 2 ** 16;

type CountOptions = Parameters<RowCounter['count']>[0];

function project(records: Data, { type }: Field, { children }: Projection): Data {
  if (!children) return records;
  const picked = children.map(({ index }) => records.children[index]);
  return new Data(type, 0, records.length, 0, undefined, picked);
}

/** JSON records as one Variant column. It is its own row counter. */
export class JsonTable implements Table, RowCounter {
  readonly name: string;
  readonly schema = makeSchema([variantField('record')]);
  readonly counter: RowCounter = this;
  readonly size: number;
  readonly #reader: SourceReader;
  readonly #wasm: JsonWasm;
  readonly #index: RowIndex;
  readonly #marksBadRows: boolean;

  constructor(reader: SourceReader, wasm: JsonWasm, index: RowIndex, marksBadRows: boolean) {
    this.name = reader.name;
    this.size = reader.size;
    this.#reader = reader;
    this.#wasm = wasm;
    this.#index = index;
    this.#marksBadRows = marksBadRows;
  }

  get numRows(): number {
    return this.#index.rows;
  }

  get isDone(): boolean {
    return this.#index.isDone;
  }

  /** Counts on from the last checkpoint, until at least `enough` rows are known. */
  async count({ signal, onProgress }: CountOptions, enough = Infinity): Promise<void> {
    const index = this.#index;
    const pass = this.#pass(signal);
    try {
      const splitter = new Splitter(pass, index.isGzip, checkpointBefore(index, Infinity));
      while (!index.isDone && index.rows < enough) {
        await splitter.next();
        noteProgress(index, splitter);
        onProgress?.({ done: splitter.text.offset, total: this.size });
      }
    } catch (error) {
      throw located(error, this.name);
    } finally {
      pass.arena.release();
    }
  }

  save(): RowIndex {
    return { ...this.#index, checkpoints: [...this.#index.checkpoints] };
  }

  async *read(request: ReadRequest): AsyncGenerator<RecordBatch> {
    const schema = makeSchema(projectFields(this.schema.fields, request.columns));
    const pass = this.#pass(request.signal);
    try {
      for await (const records of readRecords(pass, this.#index, request, this.#marksBadRows)) {
        const columns = request.columns.map((column, position) => project(records, schema.fields[position], column));
        yield makeBatch(schema, columns, records.length);
        request.signal?.throwIfAborted();
      }
    } catch (error) {
      throw located(error, this.name);
    } finally {
      pass.arena.release();
    }
  }

  /** The top-level keys of the first records, in the order in which the file has them. */
  async writtenKeys(signal?: AbortSignal): Promise<string[]> {
    const pass = this.#pass(signal);
    try {
      const text = openText(pass, this.#index.isGzip, { offset: 0 });
      const length = Math.min(await text.next(), HEAD_BYTES);
      return writtenKeys(decodeText(pass.wasm.bytes.subarray(text.address, text.address + length)));
    } finally {
      pass.arena.release();
    }
  }

  boundaries(): number[] {
    const firstRows = new Set(this.#index.checkpoints.map(({ firstRow }) => firstRow));
    return [...firstRows].filter((row) => row < this.numRows);
  }

  async layout(): Promise<Layout> {
    return layoutOf(this.#index, this.size);
  }

  #pass(signal: AbortSignal | undefined): Pass {
    return { reader: this.#reader, wasm: this.#wasm, arena: new Arena(this.#wasm), signal };
  }
}
