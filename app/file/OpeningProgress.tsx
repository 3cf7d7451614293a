import type { ReactElement } from 'react';
import { cancelOpening } from './open.ts';
import { useFile } from './store.ts';

/** How far a slow opening has come, and the way out of it. */
export function OpeningProgress(): ReactElement | undefined {
  const opening = useFile((state) => state.opening);
  if (!opening) return undefined;
  return (
    <div className="opening">
      <span>Opening {opening.name}</span>
      {opening.share !== undefined && (
        <progress className="progress" aria-label="Opened so far" value={opening.share} />
      )}
      <button type="button" className="link-button" onClick={cancelOpening}>
        Cancel
      </button>
    </div>
  );
}
