import type { CSSProperties, ReactElement } from 'react';
import { useTab } from '../../../tab/context.ts';
import { shareText } from '../../../ui/share-text.ts';
import { VisibleText } from '../../../ui/VisibleText.tsx';
import { canFilter, filterBy, type Mark } from '../chart/marks.ts';
import { peakOf } from '../chart/plot.ts';
import { countFigureText } from '../figure-text.ts';

/** Values or types with their counts. Each is a button that filters. */
export function RankedList({ marks, total }: { marks: readonly Mark[]; total: number }): ReactElement {
  const tab = useTab();
  const peak = peakOf(marks);
  return (
    <ol className="profile-ranks">
      {marks.map((mark, index) => {
        const { label, count, basis } = mark;
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a value is its rank, and labels may repeat.
          <li key={index}>
            <button type="button" aria-disabled={!canFilter(mark)} title={label} onClick={() => filterBy(tab, mark)}>
              <span className="profile-bar" style={{ '--share': count / peak } as CSSProperties}>
                <VisibleText text={label} />
              </span>{' '}
              <span>{countFigureText({ value: count, basis })}</span> <small>{shareText(count, total)}</small>
            </button>
          </li>
        );
      })}
    </ol>
  );
}
