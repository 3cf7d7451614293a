import './recent.css';
import { File, Folder, Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAnswer } from '../../ui/use-answer.ts';
import { useShell } from '../shell.ts';
import { clearRecent, keyOf, readRecent } from './recent.ts';
import { reopenRecent } from './reopen-recent.ts';

/** Where the browser keeps nothing, as in some private windows, there is no list. */
export function RecentList(): ReactNode {
  const shell = useShell();
  const { value: entries, retry } = useAnswer(readRecent, []);
  if (!entries?.length) return undefined;
  return (
    <section className="recent" aria-label="Recent">
      <header>
        <h2>Recent</h2>
        <button type="button" className="link-button" onClick={() => clearRecent().then(retry)}>
          Clear
        </button>
      </header>
      <ul>
        {entries.map((entry) => {
          const Icon = 'urls' in entry ? Globe : entry.handles[0].kind === 'directory' ? Folder : File;
          const urls = 'urls' in entry ? entry.urls : undefined;
          return (
            <li key={keyOf(entry)}>
              <button
                type="button"
                className="flat-button"
                title={urls?.join('\n')}
                onClick={() => reopenRecent(shell, entry)}
              >
                <Icon size={14} /> <span className="truncated">{entry.name}</span>{' '}
                <small className="truncated">{urls && new URL(urls[0]).host}</small>
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
