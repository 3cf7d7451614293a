import type { ReactElement, ReactNode } from 'react';
import type { Basis } from '../../../src/stats/profile.ts';
import { VisibleText } from '../../grid/VisibleText.tsx';
import { BASIS_TEXT } from '../figure-text.ts';
import type { Line } from './figures.ts';

const MEANINGS: Readonly<Record<Basis, string>> = {
  exact: 'Computed from every row',
  estimated: 'Estimated from every row',
  footer: 'As the file’s footer states it',
  partial: 'Still being computed',
};

export function BasisTag({ basis }: { basis: Basis }): ReactElement {
  return (
    <span className="profile-basis" data-basis={basis} title={MEANINGS[basis]}>
      {BASIS_TEXT[basis]}
    </span>
  );
}

function Value({ line, isAside }: { line?: Line; isAside?: boolean }): ReactElement {
  return (
    <dd className={isAside ? 'profile-aside' : undefined}>
      {line?.share && <small>{line.share}</small>}
      {isAside && <small>all</small>}
      <span className="profile-value">{line ? <VisibleText text={line.text} /> : '–'}</span>
      {line ? <BasisTag basis={line.basis} /> : <span className="profile-basis" />}
    </dd>
  );
}

/** With `matching`, each figure of the matching rows stands above that of all rows. */
export function FigureList({ whole, matching }: { whole: readonly Line[]; matching?: readonly Line[] }): ReactNode {
  if (whole.length === 0) return null;
  return (
    <dl className="profile-figures">
      {whole.map((line) => (
        <div key={line.label}>
          <dt>{line.label}</dt>
          {matching && <Value line={matching.find(({ label }) => label === line.label)} />}
          <Value line={matching ? { ...line, share: undefined } : line} isAside={!!matching} />
        </div>
      ))}
    </dl>
  );
}
