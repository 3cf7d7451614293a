import '../shell/menu.css';
import { ChevronDown } from 'lucide-react';
import { type CSSProperties, type ReactElement, useId, useState } from 'react';
import { sizeText } from '../../src/values/bytes-text.ts';
import type { OpenFile } from '../file/store.ts';
import type { FindStatus } from '../query/status.ts';
import { quantityText } from '../shell/count-text.ts';
import { Lazily } from '../shell/Lazily.tsx';
import { lazyPart } from '../shell/lazy-part.ts';

const Report = lazyPart(() => import('./Report.tsx'), 'Report');

interface Props {
  file: OpenFile;
  find: FindStatus;
  onRunAgain(): void;
}

export function ResultSummary({ file, find, onRunAgain }: Props): ReactElement {
  const { phase, count, share, report } = find;
  const reportId = useId();
  /** Set once the report has been asked for. */
  const [reportTop, setReportTop] = useState<number>();
  const isCutShort = phase === 'stopped' || phase === 'failed';
  const wasInMemory = report.bytesRead === 0 && report.rowsTested > 0;
  return (
    <div className="result-summary">
      <output aria-label="Matches" aria-busy={phase === 'running'}>
        <b>{quantityText(count, 'row')}</b>
        {phase === 'running' && ' so far'}
        {isCutShort && `, stopped at ${Math.floor(100 * share)}%`}
      </output>
      {isCutShort && (
        <button type="button" className="link-button" onClick={onRunAgain}>
          Run again
        </button>
      )}
      <button
        type="button"
        className="button"
        title="What was skipped"
        aria-haspopup="dialog"
        popoverTarget={reportId}
        onClick={({ currentTarget }) => setReportTop(currentTarget.getBoundingClientRect().bottom)}
      >
        {wasInMemory ? 'read from memory' : `read ${sizeText(report.bytesRead)} of ${sizeText(file.size)}`}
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
        <Lazily>{reportTop !== undefined && <Report report={report} />}</Lazily>
      </div>
    </div>
  );
}
