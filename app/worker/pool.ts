interface Waiting {
  readonly isBackground: boolean;
  start(seat: number): void;
}

/**
 * Hands out the seats of a pool of workers. A seat runs one task of each kind at a time: what the user waits for
 * starts even beside a background task, and no background task starts until it is done.
 */
export class Pool {
  readonly size: number;
  readonly #waiting: Waiting[] = [];
  readonly #foreground = new Set<number>();
  readonly #background = new Set<number>();

  constructor(size: number) {
    this.size = size;
  }

  async run<T>(work: (seat: number) => Promise<T>, isBackground: boolean, signal?: AbortSignal): Promise<T> {
    const seat = await this.#seat(isBackground, signal);
    try {
      return await work(seat);
    } finally {
      (isBackground ? this.#background : this.#foreground).delete(seat);
      this.#assign();
    }
  }

  #seat(isBackground: boolean, signal: AbortSignal | undefined): Promise<number> {
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.splice(this.#waiting.indexOf(waiting), 1);
        reject(signal?.reason);
      };
      const start = (seat: number): void => {
        signal?.removeEventListener('abort', leave);
        resolve(seat);
      };
      const waiting = { isBackground, start };
      signal?.addEventListener('abort', leave, { once: true });
      this.#waiting.push(waiting);
      this.#assign();
    });
  }

  #assign(): void {
    const seats = Array.from({ length: this.size }, (_, seat) => seat);
    const idleFirst = seats.toSorted((a, b) => Number(this.#background.has(a)) - Number(this.#background.has(b)));
    for (const seat of idleFirst) this.#fill(seat, false);
    if (this.#foreground.size === 0) for (const seat of seats) this.#fill(seat, true);
  }

  #fill(seat: number, isBackground: boolean): void {
    const taken = isBackground ? this.#background : this.#foreground;
    const next = this.#waiting.findIndex((waiting) => waiting.isBackground === isBackground);
    if (next < 0 || taken.has(seat)) return;
    taken.add(seat);
    this.#waiting.splice(next, 1)[0].start(seat);
  }
}
