import './file.css';
import { Lock } from 'lucide-react';
import type { ReactElement } from 'react';
import { lazyPart } from '../../ui/lazy-part.tsx';
import { useShellState } from '../shell.ts';
import { OpeningError } from './OpeningError.tsx';
import { OpeningProgress } from './OpeningProgress.tsx';
import { WaysToOpen } from './WaysToOpen.tsx';

const RecentList = lazyPart(() => import('./RecentList.tsx'), 'RecentList');

/** Lengths of the bars in the picture of a table, by column. */
const BARS = [
  [14, 14, 14, 14],
  [38, 26, 44, 32],
  [22, 30, 16, 26],
  [40, 46, 28, 36],
];
const COLUMN_LEFTS = [14, 46, 106, 152];

function TablePicture(): ReactElement {
  return (
    <svg className="welcome-picture" viewBox="0 0 212 112" aria-hidden="true">
      <rect className="sheet" x="0.5" y="0.5" width="211" height="111" rx="8" />
      <path className="rules" d="M1 26.5h210M37.5 1v110M97.5 1v110M143.5 1v110" />
      {BARS.map((lengths, column) => (
        <g key={COLUMN_LEFTS[column]} transform={`translate(${COLUMN_LEFTS[column]})`}>
          <path className="heading" d={`M2 14h${Math.min(lengths[0], 24) - 4}`} />
          <path className="values" d={lengths.map((length, row) => `M2 ${40 + row * 19}h${length - 4}`).join('')} />
        </g>
      ))}
      <rect className="picked" x="97.5" y="49.5" width="46" height="19" rx="2" />
    </svg>
  );
}

/** The page before a file is open. */
export function Welcome(): ReactElement {
  const awaited = useShellState((state) => state.awaited);
  return (
    <main className="welcome stack">
      <div className="welcome-card">
        <TablePicture />
        <h1>{awaited ? `Open ${awaited.name}` : 'Drop a data file anywhere'}</h1>
        <p>
          {awaited
            ? 'This link is a view of that file, and holds none of its data. Drop or choose your copy to see the view.'
            : 'Parquet, Lance, Arrow, CSV, JSON, Delta Lake or Iceberg. See every row at once, with every digit intact, however large it is.'}
        </p>
        <WaysToOpen />
        <OpeningProgress />
        <OpeningError />
        <RecentList />
      </div>
      <p className="welcome-privacy">
        <Lock size={14} /> Nothing is uploaded. The file is read in this tab.
      </p>
      <p className="welcome-more">
        <a href="manual/guide.html" target="_blank" rel="noopener">
          Read the manual
        </a>
        , or use the{' '}
        <a href="manual/command-line.html" target="_blank" rel="noopener">
          <code>marquetry</code> command
        </a>
        .
      </p>
    </main>
  );
}
