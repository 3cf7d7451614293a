import type { Data, Schema } from 'apache-arrow';
import { type Remote, releaseProxy } from 'comlink';
import type { Dataset } from '../../src/dataset/dataset.ts';
import type { ColumnSource } from '../view/state.ts';
import type { ChunkReceiver, ChunkRequest } from './protocol.ts';
import { readChunks, scanColumn } from './read-chunks.ts';

/** One open file in the worker. A signal cannot cross threads, so the page numbers each job to cancel it by. */
export class Session {
  readonly schema: Schema;
  readonly numRows: number;
  readonly #dataset: Dataset;
  readonly #jobs = new Map<number, AbortController>();

  constructor(dataset: Dataset) {
    this.#dataset = dataset;
    this.schema = dataset.schema;
    this.numRows = dataset.numRows;
  }

  /** Sends rows of one column in the form that the grid shows. */
  async readChunks(job: number, source: ColumnSource, request: ChunkRequest, receive: ChunkReceiver): Promise<void> {
    try {
      await this.#run(job, (signal) => readChunks(this.#dataset, source, request, receive, signal));
    } finally {
      (receive as Remote<ChunkReceiver>)[releaseProxy]();
    }
  }

  /** One whole value, as an array of one row. */
  readValue(job: number, source: ColumnSource, row: number): Promise<Data> {
    return this.#run(job, async (signal) => {
      for await (const data of scanColumn(this.#dataset, source, { start: row, end: row + 1 }, signal)) return data;
      throw new RangeError(`There is no row ${row}.`);
    });
  }

  cancel(job: number): void {
    this.#jobs.get(job)?.abort();
  }

  async #run<T>(job: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    this.#jobs.set(job, controller);
    try {
      return await work(controller.signal);
    } finally {
      this.#jobs.delete(job);
    }
  }
}
