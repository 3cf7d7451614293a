import { type ReactElement, useState } from 'react';
import { reopenAction } from '../file/reopen.ts';
import { Banner } from '../notices/Banner.tsx';

interface Props {
  /** Why cells on screen could not be read. */
  error: string | undefined;
  onRetry(): void;
}

/** Stays until it is dismissed: coming and going as the rows scroll would resize the grid each time. */
export function DamageBanner({ error, onRetry }: Props): ReactElement | undefined {
  const [latest, setLatest] = useState<{ message?: string; isDismissed?: boolean }>({});
  if (error && error !== latest.message) setLatest({ message: error });
  if (!latest.message || latest.isDismissed) return undefined;

  const { label, run } = reopenAction(latest.message) ?? { label: 'Try again', run: onRetry };
  function retry(): void {
    run();
    setLatest({});
  }
  return (
    <Banner message={latest.message} onDismiss={() => setLatest({ ...latest, isDismissed: true })}>
      <button type="button" className="button" onClick={retry}>
        {label}
      </button>
    </Banner>
  );
}
