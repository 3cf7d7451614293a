// The page's side of the worker.

import type { Data, Schema } from 'apache-arrow';
import { proxy, type Remote, releaseProxy, wrap } from 'comlink';
import { DataError } from '../../src/errors.ts';
import type { ColumnSource } from '../view/state.ts';
import type { Engine } from './engine.ts';
import type { ChunkReader } from './protocol.ts';
import type { Session } from './session.ts';
import { installTransferHandlers } from './transfer.ts';

/** A file that is open in the worker. */
export interface Connection {
  readonly schema: Schema;
  readonly numRows: number;
  readonly readChunks: ChunkReader;
  /** One whole value, as an array of one row. */
  readValue(source: ColumnSource, row: number, signal: AbortSignal): Promise<Data>;
  close(): void;
}

interface RunningEngine {
  remote: Remote<Engine>;
  /** Resolves if the worker fails, as when its script cannot be fetched. */
  failure: Promise<unknown>;
}

installTransferHandlers();

let running: RunningEngine | undefined;
let lastJob = 0;

/** Starts the worker, unless it is running. */
export function startEngine(): RunningEngine {
  if (running) return running;
  const worker = new Worker(new URL('./engine.ts', import.meta.url), { type: 'module' });
  const failure = new Promise((resolve) => worker.addEventListener('error', resolve, { once: true }));
  failure.then(() => {
    running = undefined;
  });
  running = { remote: wrap<Engine>(worker), failure };
  return running;
}

export async function connect(file: File): Promise<Connection> {
  const { remote, failure } = startEngine();
  const opened = await Promise.race([remote.open(file), failure.then(() => undefined)]);
  if (!opened) throw new DataError('io', 'Part of Marquetry could not be loaded. Check the connection and try again.');
  const session = opened as unknown as Remote<Session>;
  const [schema, numRows] = await Promise.all([session.schema, session.numRows]);
  const closing = new AbortController();

  async function run<T>(callerSignal: AbortSignal, start: (job: number) => Promise<T>): Promise<T> {
    const signal = AbortSignal.any([callerSignal, closing.signal]);
    signal.throwIfAborted();
    const job = ++lastJob;
    const cancel = (): void => void session.cancel(job);
    signal.addEventListener('abort', cancel);
    try {
      return await start(job);
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }

  return {
    schema,
    numRows,
    readChunks: (source, request, receive, signal) =>
      run(signal, (job) => session.readChunks(job, source, request, proxy(receive))),
    readValue: (source, row, signal) => run(signal, (job) => session.readValue(job, source, row)),
    close() {
      closing.abort();
      session[releaseProxy]();
    },
  };
}
