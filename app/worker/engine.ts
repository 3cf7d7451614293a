// A worker. It opens one table and runs tasks on it, and is ended when that table is closed.

import type { Schema } from 'apache-arrow';
import { expose, wrap } from 'comlink';
import { loadParquetWasm } from '../../src/parquet/kernels.ts';
import type { Table } from '../../src/table/table.ts';
import { openSource } from './open-source.ts';
import type { Opening, PageLink } from './protocol.ts';
import { TASKS, type TaskContext } from './tasks.ts';
import { installTransferHandlers } from './transfer.ts';

type AnyTask = (input: unknown, context: TaskContext<unknown[], unknown>) => Promise<unknown>;

let table: Table;
let page: PageLink;
/** A signal cannot cross threads, so the page numbers each call to cancel it by. */
const calls = new Map<number, AbortController>();

const engine = {
  async open(opening: Opening, port: MessagePort): Promise<Schema> {
    page = wrap<PageLink>(port);
    table = await openSource(opening, page);
    return table.schema;
  },

  async run(call: number, name: string, input: unknown): Promise<unknown> {
    const controller = new AbortController();
    calls.set(call, controller);
    try {
      const [module, member] = name.split('.');
      const tasks = (await TASKS[module as keyof typeof TASKS]()) as Record<string, AnyTask>;
      const { signal } = controller;
      signal.throwIfAborted();
      return await tasks[member](input, { table, signal, emit: async (...event) => page.emit(call, ...event) });
    } finally {
      calls.delete(call);
    }
  },

  cancel(call: number): void {
    calls.get(call)?.abort();
  },

  /** Holds a lock for as long as the worker lives. No event tells the page of a worker's end, but the lock does. */
  holdLock(name: string): Promise<void> {
    return new Promise((held) => void navigator.locks.request(name, () => new Promise(() => held())));
  },
};

export type Engine = typeof engine;

installTransferHandlers();
expose(engine);
// A worker starts before there is a file, so that the first rows wait for no code. A failure shows when they do.
void Promise.allSettled([TASKS.cells(), TASKS.count(), loadParquetWasm()]);
