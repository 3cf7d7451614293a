import type { ReactElement } from 'react';
import { SelectionSize } from '../grid/GridControls.tsx';
import { JobList } from '../jobs/JobList.tsx';

export function StatusBar(): ReactElement {
  return (
    <footer className="status-bar">
      <SelectionSize />
      <JobList />
    </footer>
  );
}
