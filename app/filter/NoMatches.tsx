import { SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { useExtent } from '../file/extent.ts';
import { focusGrid } from '../grid/navigation.ts';
import type { FindStatus } from '../query/status.ts';
import { quantityText } from '../shell/count-text.ts';
import { useView } from '../view/store.ts';

function showAll(): void {
  useView.setState({ filter: '', search: '' });
  focusGrid();
}

const TITLES: Record<Exclude<FindStatus['phase'], 'running'>, string> = {
  done: 'No rows match',
  stopped: 'Stopped before the first match',
  failed: 'Stopped before the first match',
  invalid: 'This filter cannot be run',
};

/** Stands in the grid while a filter or a search has no rows to show. */
export function NoMatches({ phase }: Pick<FindStatus, 'phase'>): ReactElement {
  const numRows = useExtent((extent) => extent.numRows);
  const filter = useView((view) => view.filter);
  const search = useView((view) => view.search);
  if (phase === 'running') return <p className="grid-note looking">Looking for matches…</p>;
  const wants = [filter && 'passes the filter', search && `holds the text “${search}”`].filter(Boolean).join(' and ');
  return (
    <div className="no-matches">
      <SearchX size={26} />
      <h2>{TITLES[phase]}</h2>
      {phase === 'done' && (
        <p>
          Of {quantityText(numRows, 'row')}, none {wants}.{!filter && ' A search does not look at numbers or dates.'}
        </p>
      )}
      <button type="button" className="button" onClick={showAll}>
        Show all rows
      </button>
    </div>
  );
}
