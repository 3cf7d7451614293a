import type { ReactElement } from 'react';
import { sizeText } from '../../src/values/bytes-text.ts';
import { OpeningProgress } from '../file/OpeningProgress.tsx';
import { type OpenFile, useFetched } from '../file/store.ts';
import { SelectionSize } from '../grid/GridControls.tsx';
import { JobList } from '../jobs/JobList.tsx';

export function StatusBar({ file }: { file: OpenFile }): ReactElement {
  const fetched = useFetched((counts) => counts[file.key] ?? 0);
  return (
    <footer className="status-bar">
      {file.source.kind === 'urls' && <span className="fetched">Fetched {sizeText(fetched)}</span>}
      <SelectionSize />
      <OpeningProgress />
      <JobList />
    </footer>
  );
}
