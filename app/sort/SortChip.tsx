import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFile } from '../file/store.ts';
import { focusGrid } from '../grid/navigation.ts';
import { useQueryStatus } from '../query/status.ts';
import { fieldOf, idOf } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { SortMark } from './SortMark.tsx';

function clearSort(): void {
  useView.setState({ sort: [] });
  focusGrid();
}

/** Names the keys, whose columns may be hidden or scrolled away. */
export function SortChip(): ReactNode {
  const sort = useView((view) => view.sort);
  const fields = useFile(({ file }) => file?.fields);
  const isSorting = useQueryStatus((status) => status.sort?.phase === 'reading');
  if (!fields || sort.length === 0) return undefined;
  return (
    <div className="sort-chip">
      <p>
        {isSorting ? 'Sorting' : 'Sorted'} by{' '}
        {sort.map(({ source, isDescending }) => (
          <b key={idOf(source)}>
            {fieldOf(fields, source).name}
            <SortMark direction={isDescending ? 'descending' : 'ascending'} />
          </b>
        ))}
      </p>
      <button
        type="button"
        className="icon-button"
        title="Clear the sort"
        aria-label="Clear the sort"
        onClick={clearSort}
      >
        <X size={14} />
      </button>
    </div>
  );
}
