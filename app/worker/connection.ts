import type { Schema } from 'apache-arrow';
import type { DataError } from '../../src/errors.ts';
import { type EngineWorker, type TableListener, takeWorker } from './engine-worker.ts';
import { Pool } from './pool.ts';
import type { Opening, TableExtent } from './protocol.ts';
import type { RunTask } from './tasks.ts';

/** More workers than this gain little, and each has a memory of its own. */
const MOST_POOL_WORKERS = 8;
/** What ends one worker may end the spare too. After that, the task itself is the likely cause. */
const MOST_TRIES = 3;
const VIEWPORT = -1;

export interface ConnectionListener extends TableListener {
  /** A worker has died. The next task that needs it starts another. */
  onDeath(error: DataError): void;
}

interface Seat {
  readonly worker: EngineWorker;
  readonly opened: Promise<Schema>;
}

/** A table, open in one worker that serves the viewport and in a pool of others that start when there is work. */
export class Connection {
  readonly #pool = new Pool(Math.min(navigator.hardwareConcurrency || 2, MOST_POOL_WORKERS));
  readonly #seats = new Map<number, Seat>();
  readonly #closing = new AbortController();
  readonly #listener: ConnectionListener;
  readonly #deaths = new WeakSet<DataError>();
  #opening: Opening;

  constructor(opening: Opening, listener: ConnectionListener) {
    this.#opening = opening;
    this.#listener = listener;
  }

  get poolSize(): number {
    return this.#pool.size;
  }

  /** Aborts when the table is closed. */
  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  async open(): Promise<{ schema: Schema; extent: TableExtent }> {
    const schema = await this.#seat(VIEWPORT).opened;
    return { schema, extent: await this.ask('count.extent', undefined) };
  }

  /** Adds what the first worker has learned, such as where the rows are, for the workers that open the table later. */
  remember(learned: Partial<Opening>): void {
    this.#opening = { ...this.#opening, ...learned };
  }

  /** Runs a short task in the viewport's worker. If that dies, the task is tried again in the next. */
  readonly ask: RunTask = async (name, input, options) => {
    for (let tries = 1; ; tries++) {
      try {
        return await this.#runAt(VIEWPORT)(name, input, options);
      } catch (error) {
        if (!this.#deaths.has(error as DataError) || tries === MOST_TRIES) throw error;
      }
    }
  };

  /** Runs a long task in the pool. The rows must have been counted. */
  readonly queue: RunTask<{ readonly isBackground?: boolean }> = (name, input, options) =>
    this.#pool.run((seat) => this.#runAt(seat)(name, input, options), !!options?.isBackground, options?.signal);

  close(): void {
    this.#closing.abort();
    for (const { worker } of this.#seats.values()) worker.end();
    this.#seats.clear();
  }

  #runAt(place: number): RunTask {
    return async (name, input, options) => {
      const { worker, opened } = this.#seat(place);
      await opened;
      return worker.run(name, input, options);
    };
  }

  #seat(place: number): Seat {
    this.signal.throwIfAborted();
    const known = this.#seats.get(place);
    if (known?.worker.isAlive) return known;
    const worker = takeWorker();
    worker.onDeath = (error) => {
      this.#deaths.add(error);
      this.#listener.onDeath(error);
    };
    const seat = { worker, opened: worker.open(this.#opening, this.#listener) };
    // So that the next task tries again.
    seat.opened.catch((error) => worker.end(error));
    this.#seats.set(place, seat);
    return seat;
  }
}
