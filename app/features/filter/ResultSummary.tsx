import { quantityText } from '../../../src/values/number-text.ts';
import '../../ui/menu.css';
import { ChevronDown } from 'lucide-react';
import { type CSSProperties, type ReactElement, useId, useState } from 'react';
import { useTab, useView } from '../../tab/context.ts';
import { runQueryAgain } from '../../tab/query/follow.ts';
import type { FindStatus } from '../../tab/query/status.ts';
import { lazyPart } from '../../ui/lazy-part.tsx';
import { readText } from './read-text.ts';

const Report = lazyPart(() => import('./Report.tsx'), 'Report');

export function ResultSummary({ find }: { find: FindStatus }): ReactElement {
  const tab = useTab();
  const { phase, count, share, report } = find;
  const reportId = useId();
  /** Set once the report has been asked for. */
  const [reportTop, setReportTop] = useState<number>();
  const isCutShort = phase === 'stopped' || phase === 'failed';
  const hasReport = useView(({ filter, search }) => !!(filter || search));
  return (
    <div className="result-summary">
      <output aria-label="Matches" aria-busy={phase === 'running'}>
        <b>{quantityText(count, 'row')}</b>
        {phase === 'running' && ' so far'}
        {isCutShort && `, stopped at ${Math.floor(100 * share)}%`}
      </output>
      {isCutShort && (
        <button type="button" className="link-button" onClick={() => runQueryAgain(tab)}>
          Run again
        </button>
      )}
      <button
        type="button"
        className="button"
        hidden={!hasReport}
        title="What was skipped"
        aria-haspopup="dialog"
        popoverTarget={reportId}
        onClick={({ currentTarget }) => setReportTop(currentTarget.getBoundingClientRect().bottom)}
      >
        {readText(report, tab.size)}
        <ChevronDown size={13} />
      </button>
      <div
        id={reportId}
        role="dialog"
        popover="auto"
        className="popover"
        style={{ '--top': `${reportTop ?? 0}px` } as CSSProperties}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls in a low window, and holds no control.
        tabIndex={0}
        aria-label="What was skipped"
      >
        {reportTop !== undefined && <Report report={report} />}
      </div>
    </div>
  );
}
