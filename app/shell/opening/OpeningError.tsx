import './file.css';
import type { FormEvent, ReactElement } from 'react';
import { Banner } from '../../ui/Banner.tsx';
import { lazyPart } from '../../ui/lazy-part.tsx';
import { type Attempt, useShell, useShellState } from '../shell.ts';
import { openSource } from './open.ts';

const ReadingRemedy = lazyPart(() => import('./ReadingRemedy.tsx'), 'ReadingRemedy');

function VersionForm({ source, options }: Attempt): ReactElement {
  const shell = useShell();
  function openTyped(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    void openSource(shell, source, {
      ...options,
      version: String(new FormData(event.currentTarget).get('version')).trim(),
    });
  }
  return (
    <form className="version-form" onSubmit={openTyped}>
      <input name="version" className="input" required aria-label="Version" placeholder="Version or tag" />
      <button type="submit" className="button" aria-label="Open this version">
        Open
      </button>
    </form>
  );
}

/** Why the last opening failed, with a choice of version or encoding where that would help. */
export function OpeningError({ onDismiss }: { onDismiss?(): void }): ReactElement | undefined {
  const { message, remedy, needsVersion, needsReading } = useShellState(({ failure }) => failure) ?? {};
  if (!message) return undefined;
  return (
    <Banner message={message} onDismiss={onDismiss}>
      {needsVersion && <VersionForm {...needsVersion} />}
      {needsReading && <ReadingRemedy {...needsReading} remedy={remedy} />}
    </Banner>
  );
}
