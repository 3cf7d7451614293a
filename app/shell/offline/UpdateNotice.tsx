import './offline.css';
import { X } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { IconButton } from '../../ui/IconButton.tsx';
import { keepOffline } from './service-worker.ts';

/** Keeps the site for offline use, and offers each new version. It is mounted once, for the life of the page. */
export function UpdateNotice(): ReactElement | null {
  const [update, setUpdate] = useState<{ reload(): void }>();
  useEffect(() => keepOffline((reload) => setUpdate({ reload })), []);
  if (!update) return null;
  return (
    <aside className="update-notice" aria-label="Update">
      <p role="status">There is a new version of Marquetry.</p>
      <button type="button" className="button" onClick={update.reload}>
        Reload
      </button>
      <IconButton label="Later" icon={X} size={16} onClick={() => setUpdate(undefined)} />
    </aside>
  );
}
