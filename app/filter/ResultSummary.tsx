import { ChevronDown } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import { sizeText } from '../../src/values/bytes-text.ts';
import type { OpenFile } from '../file/store.ts';
import type { FindStatus } from '../query/status.ts';
import { quantityText } from '../shell/count-text.ts';
import { Lazily } from '../shell/Lazily.tsx';
import { lazyPart } from '../shell/lazy-part.ts';

const ReportPopover = lazyPart(() => import('./ReportPopover.tsx'), 'ReportPopover');

interface Props {
  file: OpenFile;
  find: FindStatus;
  onRunAgain(): void;
}

export function ResultSummary({ file, find, onRunAgain }: Props): ReactElement {
  const { phase, count, share, report } = find;
  const trigger = useRef<HTMLButtonElement>(null);
  const [isOpen, setOpen] = useState(false);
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
        ref={trigger}
        type="button"
        className="button"
        title="What was skipped"
        aria-haspopup="dialog"
        aria-expanded={isOpen}
        onClick={() => setOpen(true)}
      >
        {wasInMemory ? 'read from memory' : `read ${sizeText(report.bytesRead)} of ${sizeText(file.size)}`}
        <ChevronDown size={13} />
      </button>
      {isOpen && (
        <Lazily>
          <ReportPopover report={report} fileSize={file.size} trigger={trigger} onClose={() => setOpen(false)} />
        </Lazily>
      )}
    </div>
  );
}
