import { CircleCheck, Lightbulb } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Diagnostic, Rewrite } from '../../../src/table/layout.ts';
import { quantityText } from '../../../src/values/number-text.ts';
import { CodeText } from '../../ui/CodeText.tsx';
import { lazyPart } from '../../ui/lazy-part.tsx';

const RewriteDialog = lazyPart(() => import('../export/RewriteDialog.tsx'), 'RewriteDialog');

interface Props {
  diagnostics: readonly Diagnostic[];
  columnCount: number;
  /** Lists only the columns that a diagnostic is about. */
  onShow(diagnostic: Diagnostic): void;
}

export function Diagnostics({ diagnostics, columnCount, onShow }: Props): ReactElement {
  const [rewrite, setRewrite] = useState<Rewrite>();
  return (
    <>
      <ul className="diagnostics" aria-label="Findings">
        {diagnostics.map((diagnostic) => (
          <li key={diagnostic.title}>
            <Lightbulb size={15} />
            <p>
              <b>{diagnostic.title}.</b> <CodeText text={diagnostic.detail} />{' '}
              {diagnostic.columns && diagnostic.columns.length < columnCount && (
                <button type="button" className="link-button" onClick={() => onShow(diagnostic)}>
                  List {quantityText(diagnostic.columns.length, 'column')}
                </button>
              )}
            </p>
            {diagnostic.rewrite && (
              <button type="button" className="button" onClick={() => setRewrite(diagnostic.rewrite)}>
                Rewrite…
              </button>
            )}
          </li>
        ))}
        {diagnostics.length === 0 && (
          <li className="none">
            <CircleCheck size={15} />
            <p>Nothing in the layout stands out.</p>
          </li>
        )}
      </ul>
      {rewrite && <RewriteDialog rewrite={rewrite} onClose={() => setRewrite(undefined)} />}
    </>
  );
}
