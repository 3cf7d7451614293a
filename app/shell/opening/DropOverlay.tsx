import './file.css';
import { type ReactElement, useEffect, useState } from 'react';
import { type Shell, useShell } from '../shell.ts';
import { droppedFiles, droppedHandles } from './listing.ts';
import { openFiles, showFailure } from './open.ts';

async function openDropped(shell: Shell, transfer: DataTransfer): Promise<void> {
  const handles = droppedHandles(transfer);
  try {
    const files = await droppedFiles(shell, transfer);
    if (files?.files.length === 0) showFailure(shell, 'That folder has no files in it.');
    openFiles(shell, files, handles);
  } catch (error) {
    showFailure(shell, `The folder could not be read (${(error as Error).name}). Try “Choose a folder” instead.`);
  }
}

/** Makes the whole window take a dropped file, and says so while one is held over it. */
export function DropOverlay(): ReactElement | undefined {
  const shell = useShell();
  // Entering a child fires before leaving its parent, so a count tells when the window is left.
  const [depth, setDepth] = useState(0);

  useEffect(() => {
    const listening = new AbortController();
    function onFiles(type: 'dragenter' | 'dragleave' | 'dragover' | 'drop', act: (data: DataTransfer) => void): void {
      function listener(event: DragEvent): void {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        act(event.dataTransfer);
      }
      window.addEventListener(type, listener, { signal: listening.signal });
    }
    onFiles('dragenter', () => setDepth((count) => count + 1));
    onFiles('dragleave', () => setDepth((count) => Math.max(0, count - 1)));
    onFiles('dragover', (transfer) => {
      transfer.dropEffect = 'copy';
    });
    onFiles('drop', (transfer) => {
      setDepth(0);
      void openDropped(shell, transfer);
    });
    return () => listening.abort();
  }, [shell]);

  return depth > 0 ? <div className="drop-overlay">Drop to open</div> : undefined;
}
