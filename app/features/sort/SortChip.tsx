import type { ReactNode } from 'react';
import { idOf } from '../../../src/table/path.ts';
import { useQueryStatus, useTab, useView } from '../../tab/context.ts';
import type { Tab } from '../../tab/tab.ts';
import { fieldOf } from '../../tab/view/state.ts';
import { Chip } from '../../ui/Chip.tsx';
import { focusGrid } from '../../ui/focus.ts';
import { SortMark } from './SortMark.tsx';

function clearSort(tab: Tab): void {
  tab.view.setState({ sort: [] });
  focusGrid();
}

/** Names the keys, whose columns may be hidden or scrolled away. */
export function SortChip(): ReactNode {
  const sort = useView((view) => view.sort);
  const tab = useTab();
  const isSorting = useQueryStatus((status) => status.sort === 'reading');
  if (sort.length === 0) return undefined;
  return (
    <Chip className="sort-chip" removal="Clear the sort" onRemove={() => clearSort(tab)}>
      <p>
        {isSorting ? 'Sorting' : 'Sorted'} by{' '}
        {sort.map(({ source, isDescending }) => (
          <b key={idOf(source)}>
            {fieldOf(tab.fields, source).name}
            <SortMark direction={isDescending ? 'descending' : 'ascending'} />
          </b>
        ))}
      </p>
    </Chip>
  );
}
