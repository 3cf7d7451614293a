/** Runs a task when its turn comes, unless `signal` is aborted first. */
export type Limiter = <T>(task: () => Promise<T>, signal?: AbortSignal) => Promise<T>;

/** Lets `count` tasks run at once; the others wait in order. */
export function limitTo(count: number): Limiter {
  const waiting = new Set<() => void>();
  let free = count;

  function turn(signal: AbortSignal | undefined): Promise<void> {
    // A signal of its own, since Node warns of more than ten listeners on one.
    const cancel = AbortSignal.any(signal ? [signal] : []);
    return new Promise((resolve, reject) => {
      const start = (): void => {
        cancel.onabort = null;
        resolve();
      };
      waiting.add(start);
      cancel.onabort = () => {
        waiting.delete(start);
        reject(cancel.reason);
      };
    });
  }

  return async (task, signal) => {
    signal?.throwIfAborted();
    if (free > 0) free--;
    else await turn(signal);
    try {
      return await task();
    } finally {
      const [next] = waiting;
      if (waiting.delete(next)) next();
      else free++;
    }
  };
}
