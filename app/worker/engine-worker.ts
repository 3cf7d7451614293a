// The page's side of one worker.

import type { Schema } from 'apache-arrow';
import { expose, type Remote, transfer, wrap } from 'comlink';
import { DataError } from '../../src/errors.ts';
import type { Engine } from './engine.ts';
import type { Opening, PageLink } from './protocol.ts';
import { startWorker } from './start.ts';
import type { RunTask } from './tasks.ts';
import { installTransferHandlers } from './transfer.ts';

/** What a worker tells the page of its table, apart from any one task. */
export type TableListener = Omit<PageLink, 'emit'>;

interface Call {
  onEvent?(...event: unknown[]): unknown;
  reject(reason: unknown): void;
}

const NOT_LOADED = 'Part of Marquetry could not be loaded. Check the connection and try again.';
const DIED =
  'A worker stopped, perhaps for lack of memory, and was replaced. The view is intact, but work that was under way may have to be started again.';

/** After one of these, the worker's memory is full or in an unknown state. */
const isFatal = (error: unknown): boolean =>
  error instanceof Error &&
  !(error instanceof DataError) &&
  (error.name === 'RuntimeError' || /out of memory|allocation failed|could not allocate/i.test(error.message));

installTransferHandlers();

export class EngineWorker {
  /** Called if the worker ends without being told to. */
  onDeath?: (error: DataError) => void;
  readonly #worker = startWorker();
  readonly #remote: Remote<Engine> = wrap<Engine>(this.#worker);
  readonly #calls = new Map<number, Call>();
  readonly #life = new AbortController();
  #lastCall = 0;

  constructor() {
    // A script that throws gives an ErrorEvent, and one that cannot be fetched a plain Event.
    this.#worker.onerror = (event) => this.#die(event instanceof ErrorEvent ? DIED : NOT_LOADED);
    // Locks exist only on secure origins.
    if (navigator.locks) void this.#watchLock();
  }

  get isAlive(): boolean {
    return !this.#life.signal.aborted;
  }

  open(opening: Opening, listener: TableListener): Promise<Schema> {
    const emit: PageLink['emit'] = (call, ...event) => this.#calls.get(call)?.onEvent?.(...event);
    const { port1, port2 } = new MessageChannel();
    expose({ ...listener, emit }, port1);
    // An open port would keep the listener, and with it the table's files, for ever.
    this.#life.signal.addEventListener('abort', () => port1.close());
    return this.#call(() => this.#remote.open(opening, transfer(port2, [port2])));
  }

  /** A cancelled task settles once the worker has let go of it, so that callers cannot pile up work there. */
  readonly run: RunTask = async (name, input, { signal, onEvent } = {}) => {
    signal?.throwIfAborted();
    const listening = new AbortController();
    try {
      const output = await this.#call(
        (call) => {
          signal?.addEventListener('abort', () => void this.#remote.cancel(call), { signal: listening.signal });
          return this.#remote.run(call, name, input);
        },
        onEvent as Call['onEvent'],
      );
      return output as never;
    } finally {
      listening.abort();
      signal?.throwIfAborted();
    }
  };

  /** Ends the worker, which frees all that it holds. Calls that are under way fail with `reason`. */
  end(reason?: unknown): void {
    this.#life.abort(reason);
    this.#worker.terminate();
    for (const call of this.#calls.values()) call.reject(this.#life.signal.reason);
    this.onDeath = undefined;
  }

  async #call<T>(start: (call: number) => Promise<T>, onEvent?: Call['onEvent']): Promise<T> {
    this.#life.signal.throwIfAborted();
    const call = ++this.#lastCall;
    try {
      return await new Promise<T>((resolve, reject) => {
        this.#calls.set(call, { onEvent, reject });
        start(call).then(resolve, (error) => (isFatal(error) ? this.#die(DIED) : reject(error)));
      });
    } finally {
      this.#calls.delete(call);
    }
  }

  async #watchLock(): Promise<void> {
    const name = crypto.randomUUID();
    await this.#remote.holdLock(name);
    await navigator.locks.request(name, () => this.#die(DIED));
  }

  #die(message: string): void {
    if (!this.isAlive) return;
    const { onDeath } = this;
    const error = new DataError('io', message);
    this.end(error);
    onDeath?.(error);
  }
}

let spare: EngineWorker | undefined;

/** Starts a worker ahead of need, so that the next file does not wait for one. */
export function keepSpareWorker(): EngineWorker {
  if (!spare?.isAlive) spare = new EngineWorker();
  return spare;
}

export function takeWorker(): EngineWorker {
  const worker = spare?.isAlive ? spare : new EngineWorker();
  spare = undefined;
  return worker;
}
