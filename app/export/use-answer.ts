import { useEffect, useState } from 'react';
import { messageOf } from '../file/message.ts';

export interface Answer<T> {
  readonly value?: T;
  readonly error?: string;
  /** While it is, `value` and `error` are those of the question before. */
  readonly isPending: boolean;
}

/** Asks again whenever `ask` changes, and drops the question before. */
export function useAnswer<T>(ask: (signal: AbortSignal) => Promise<T>): Answer<T> {
  const [last, setLast] = useState<{ asked?: typeof ask; value?: T; error?: string }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    ask(signal).then(
      (value) => signal.aborted || setLast({ asked: ask, value }),
      (error) => signal.aborted || setLast({ asked: ask, error: messageOf(error) }),
    );
    return () => controller.abort();
  }, [ask]);
  return { value: last.value, error: last.error, isPending: last.asked !== ask };
}
