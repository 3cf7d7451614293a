import type { ReactElement } from 'react';
import { Dialog } from '../notices/Dialog.tsx';
import { WaysToOpen } from './WaysToOpen.tsx';

export function OpenDialog({ onClose }: { onClose(): void }): ReactElement {
  return (
    <Dialog title="Open" onClose={onClose}>
      <p>Parquet, Lance, Arrow or JSON Lines. You can also drop files or a folder anywhere on the page.</p>
      <WaysToOpen onChoice={onClose} />
    </Dialog>
  );
}
