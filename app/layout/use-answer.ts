import { useEffect, useState } from 'react';
import { messageOf } from '../file/message.ts';
import { isCancel } from '../jobs/jobs.ts';

type Load<T> = (signal: AbortSignal) => Promise<T>;

/** Has no member while it is awaited. */
interface Outcome<T> {
  readonly value?: T;
  readonly error?: string;
  readonly isCancelled?: boolean;
}

export interface Answer<T> extends Outcome<T> {
  retry(): void;
}

/** What `load` gives. A new function drops the former request; a tab that is shown again asks nothing twice. */
export function useAnswer<T>(load: Load<T>): Answer<T> {
  const [settled, setSettled] = useState<Outcome<T> & { readonly load: Load<T> }>();
  const outcome = settled?.load === load ? settled : undefined;
  useEffect(() => {
    if (outcome) return undefined;
    const controller = new AbortController();
    function settle(result: Outcome<T>): void {
      if (!controller.signal.aborted) setSettled({ ...result, load });
    }
    load(controller.signal).then(
      (value) => settle({ value }),
      (error) => settle(isCancel(error) ? { isCancelled: true } : { error: messageOf(error) }),
    );
    return () => controller.abort();
  }, [load, outcome]);
  return { ...outcome, retry: () => setSettled(undefined) };
}
