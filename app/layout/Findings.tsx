import { CircleCheck, Lightbulb } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Finding } from '../../src/table/layout.ts';
import { CodeText } from '../notices/CodeText.tsx';
import { quantityText } from '../shell/count-text.ts';

interface Props {
  findings: readonly Finding[];
  columnCount: number;
  /** Lists only the columns that a finding is about. */
  onShow(finding: Finding): void;
}

export function Findings({ findings, columnCount, onShow }: Props): ReactElement {
  return (
    <ul className="findings" aria-label="Findings">
      {findings.map((finding) => (
        <li key={finding.title}>
          <Lightbulb size={15} />
          <p>
            <strong>{finding.title}.</strong> <CodeText text={finding.detail} />{' '}
            {finding.columns && finding.columns.length < columnCount && (
              <button type="button" className="link-button" onClick={() => onShow(finding)}>
                List {quantityText(finding.columns.length, 'column')}
              </button>
            )}
          </p>
        </li>
      ))}
      {findings.length === 0 && (
        <li className="none">
          <CircleCheck size={15} />
          <p>Nothing in the layout stands out.</p>
        </li>
      )}
    </ul>
  );
}
