import './file.css';
import { Lock } from 'lucide-react';
import type { ReactElement } from 'react';
import { Banner } from '../notices/Banner.tsx';
import { OpeningProgress } from './OpeningProgress.tsx';
import { useFile } from './store.ts';
import { WaysToOpen } from './WaysToOpen.tsx';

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
  const { error, awaited } = useFile();
  return (
    <main className="welcome">
      <div className="welcome-card">
        <TablePicture />
        <h1>{awaited ? `Open ${awaited.name}` : 'Drop a data file anywhere'}</h1>
        <p>
          {awaited
            ? 'This link is a view of that file, and holds none of its data. Drop or choose your copy to see the view.'
            : 'Parquet, Lance, Arrow or JSON Lines. See every row at once, with every digit intact, however large it is.'}
        </p>
        <WaysToOpen />
        <OpeningProgress />
        {error && <Banner message={error} />}
      </div>
      <p className="welcome-privacy">
        <Lock size={14} /> Nothing is uploaded. The file is read in this tab.
      </p>
    </main>
  );
}
