import type { CSSProperties, ReactElement } from 'react';
import { VisibleText } from '../../grid/VisibleText.tsx';
import { countText } from '../../shell/count-text.ts';
import { canFilter, filterBy, type Mark } from '../chart/marks.ts';
import { peakOf } from '../chart/plot.ts';
import { countFigureText, shareText } from '../figure-text.ts';
import { BasisTag } from './FigureList.tsx';

/** Values or types with their counts. Each is a button that filters. */
export function RankedList({ marks, total }: { marks: readonly Mark[]; total: number }): ReactElement {
  const peak = peakOf(marks);
  return (
    <ol className="profile-ranks">
      {marks.map((mark, index) => {
        const { label, count, matching, basis } = mark;
        const sizes = { '--whole': count / peak, '--part': (matching ?? count) / peak };
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a value is its rank, and labels may repeat.
          <li key={index}>
            <button type="button" aria-disabled={!canFilter(mark)} title={label} onClick={() => filterBy(mark)}>
              <span className="profile-bar" style={sizes as CSSProperties}>
                <VisibleText text={label} />
              </span>{' '}
              <span>{countFigureText({ value: matching ?? count, basis })}</span>{' '}
              <small>{matching === undefined ? shareText(count, total) : `of ${countText(count)}`}</small>{' '}
              <BasisTag basis={basis} />
            </button>
          </li>
        );
      })}
    </ol>
  );
}
