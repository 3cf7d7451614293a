import { Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTab } from '../tab/context.ts';
import { isInField, useWindowKeys } from '../ui/use-shortcut.ts';
import { movesOf, useMoves } from './history/moves.ts';

/** They show once there is a step to take back. */
export function UndoButtons(): ReactNode {
  const moves = movesOf(useTab());
  const { undo, redo } = useMoves();
  useWindowKeys((event) => {
    const { key, ctrlKey, metaKey, shiftKey, altKey } = event;
    const way = { z: shiftKey ? 'redo' : 'undo', y: ctrlKey ? 'redo' : undefined }[key.toLowerCase()];
    // A field undoes its own text.
    if (!way || !(ctrlKey || metaKey) || altKey || isInField(event)) return;
    event.preventDefault();
    moves.getState()[way as 'undo' | 'redo']?.run();
  });
  if (!undo && !redo) return undefined;
  return (
    <span className="undo-buttons">
      <button type="button" title={undo && `Undo ${undo.name}`} aria-disabled={!undo} onClick={undo?.run}>
        <Undo2 size={14} /> <span className="wide-only">Undo</span>
      </button>
      <button type="button" title={redo && `Redo ${redo.name}`} aria-disabled={!redo} onClick={redo?.run}>
        <Redo2 size={14} /> <span className="wide-only">Redo</span>
      </button>
    </span>
  );
}
