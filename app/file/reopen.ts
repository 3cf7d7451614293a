// Opening the same source again, or another version of it, with the view that it has now.

import type { Notice } from '../notices/notices.ts';
import { pickFile, pickFolder } from './FileInput.tsx';
import { openSource } from './open.ts';
import { type OpenFile, type Start, useFile } from './store.ts';

/** The view is saved only when the new opening is about to replace it, so that no later change is lost. */
function keepingView(before: OpenFile): (file: OpenFile) => Promise<Start> {
  return async (file) => {
    const { savedView, startFrom } = await import('../share/saved-view.ts');
    return startFrom(savedView(before), file);
  };
}

export function openVersion(file: OpenFile, version: number): void {
  void openSource(file.source, { version, start: keepingView(file) });
}

function reopen(): void {
  const { file } = useFile.getState();
  if (!file) return;
  const start = keepingView(file);
  if (file.source.kind !== 'files') return void openSource(file.source, { start });
  // A browser lets go of a file that has changed, and only the user can hand it over again.
  useFile.setState({
    awaited: { name: file.name, start: async (picked) => (picked.name === file.name ? start(picked) : undefined) },
  });
  if (file.source.files[0].name.includes('/')) pickFolder();
  else pickFile();
}

/** For the error that a file has changed since it was opened, the action that helps. */
export function reopenAction(message: string): Notice['action'] {
  return message.endsWith('Open it again.') ? { label: 'Reopen', run: reopen } : undefined;
}
