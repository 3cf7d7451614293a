import { Fragment, type ReactElement } from 'react';
import { pathText } from '../../../src/paths/text.ts';
import { countText, quantityText } from '../../../src/values/number-text.ts';
import { useExtent, useRows, useTab, useView } from '../../tab/context.ts';
import { queryKeyOf, rowsKeyOf } from '../../tab/view/state.ts';
import { Banner } from '../../ui/Banner.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import type { ExportedView } from '../../worker/export-protocol.ts';

/** What will be written. The export finds its own rows, so their count is given only where it is final. */
export function ViewSummary({ view }: { view: ExportedView }): ReactElement {
  const tab = useTab();
  const { numRows, isCounted } = useExtent();
  const wanted = useView(queryKeyOf);
  const matchCount = useRows(({ matches, queryKey }) => (queryKey === wanted ? matches?.count : undefined));
  const { value: notices = [] } = useAnswer(() => tab.table.ask('source.notices', undefined), [tab]);
  const unreadable = notices.filter(({ kind }) => kind === 'unreadable').length;
  const narrowed =
    matchCount === undefined ? 'All matching rows' : `${countText(matchCount)} of ${quantityText(numRows, 'row')}`;
  const rows = rowsKeyOf(view) ? narrowed : isCounted ? quantityText(numRows, 'row') : 'All rows';
  const keys = view.sort.map(({ path, isDescending }) => pathText(tab.fields, path) + (isDescending ? ' desc' : ''));
  const parts = {
    Filter: view.filter,
    Search: view.search,
    Duplicates: view.duplicates?.map((path) => pathText(tab.fields, path)).join(', '),
    Sample: view.sample && quantityText(view.sample.rows, 'row'),
    Marks: view.marked && `${view.marked} the marked rows`,
    Sort: keys.join(', '),
  };
  return (
    <>
      <dl className="export-summary">
        <dt>Size</dt>
        <dd className="truncated">
          {rows} × {quantityText(view.columns.length, 'column')}
        </dd>
        {Object.entries(parts).map(
          ([label, text]) =>
            text && (
              <Fragment key={label}>
                <dt>{label}</dt>
                <dd className="truncated" title={text}>
                  <code>{text}</code>
                </dd>
              </Fragment>
            ),
        )}
      </dl>
      {notices.some(({ kind }) => kind === 'table log') && (
        <Banner
          tone="warning"
          message="This table's log is not read, so the export may hold rows that were changed, deleted or never committed."
        />
      )}
      {unreadable > 0 && (
        <Banner
          tone="warning"
          message={`The export lacks the rows of ${quantityText(unreadable, 'file')} that could not be read.`}
        />
      )}
    </>
  );
}
