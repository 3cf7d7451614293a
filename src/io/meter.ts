// Jobs share a file and its cache, so what each reads is told by the signal that it passes down.

const totals = new WeakMap<AbortSignal, number>();

export function countRead(signal: AbortSignal | undefined, bytes: number): void {
  if (signal) totals.set(signal, bytesReadUnder(signal) + bytes);
}

/** What was already cached does not count. */
export const bytesReadUnder = (signal: AbortSignal): number => totals.get(signal) ?? 0;
