import { type ReactElement, useCallback } from 'react';
import { pathText } from '../../src/paths/text.ts';
import { useExtent } from '../file/extent.ts';
import type { OpenFile } from '../file/store.ts';
import { Banner } from '../notices/Banner.tsx';
import { countText, quantityText } from '../shell/count-text.ts';
import { useRows } from '../view/rows.ts';
import { queryKeyOf } from '../view/state.ts';
import { useView } from '../view/store.ts';
import type { ExportedView } from './exported-view.ts';
import { useAnswer } from './use-answer.ts';

/** What will be written. The export finds its own rows, so their count is given only where it is final. */
export function ViewSummary({ file, view }: { file: OpenFile; view: ExportedView }): ReactElement {
  const { numRows, isCounted } = useExtent();
  const wanted = useView(queryKeyOf);
  const matchCount = useRows(({ matches, queryKey }) => (queryKey === wanted ? matches?.count : undefined));
  const { value: unreadable = 0 } = useAnswer(
    useCallback(async () => {
      const notices = await file.connection.ask('source.notices', undefined);
      return notices.filter(({ kind }) => kind === 'unreadable').length;
    }, [file]),
  );
  const narrowed =
    matchCount === undefined ? 'All matching rows' : `${countText(matchCount)} of ${quantityText(numRows, 'row')}`;
  const rows = view.filter || view.search ? narrowed : isCounted ? quantityText(numRows, 'row') : 'All rows';
  const keys = view.sort.map(({ path, isDescending }) => pathText(file.fields, path) + (isDescending ? ' desc' : ''));
  const parts = { Filter: view.filter, Search: view.search, Sort: keys.join(', ') };
  return (
    <>
      <dl className="export-summary">
        <dt>Size</dt>
        <dd>
          {rows} × {quantityText(view.columns.length, 'column')}
        </dd>
        {Object.entries(parts).map(
          ([label, text]) =>
            text && (
              <div key={label}>
                <dt>{label}</dt>
                <dd title={text}>
                  <code>{text}</code>
                </dd>
              </div>
            ),
        )}
      </dl>
      {unreadable > 0 && (
        <Banner
          tone="warning"
          message={`The export lacks the rows of ${quantityText(unreadable, 'file')} that could not be read.`}
        />
      )}
    </>
  );
}
