import { type DependencyList, useCallback, useEffect, useState } from 'react';
import { isCancel, messageOf } from '../../src/errors.ts';

type Load<T> = (signal: AbortSignal) => Promise<T>;

/** Has no member while it is awaited. */
interface Outcome<T> {
  readonly value?: T;
  readonly error?: string;
  readonly isCancelled?: boolean;
}

export interface Answer<T> extends Outcome<T> {
  readonly isPending: boolean;
  /** While it is pending, the outcome of the question before, so that nothing need flicker. */
  readonly latest: Outcome<T>;
  retry(): void;
}

/** What `ask` gives. New `inputs` drop the former request; a panel that is shown again asks nothing twice. */
export function useAnswer<T>(ask: Load<T>, inputs: DependencyList): Answer<T> {
  // biome-ignore lint/correctness/useExhaustiveDependencies: biome.json has them checked at each call.
  const load = useCallback(ask, inputs);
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
  return { ...outcome, isPending: !outcome, latest: settled ?? {}, retry: () => setSettled(undefined) };
}
