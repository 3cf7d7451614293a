import { Check, Copy } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { messageOf } from '../../../src/errors.ts';
import type { SqlDialect } from '../../../src/export/sql/view-sql.ts';
import { useTab } from '../../tab/context.ts';
import { isRemote } from '../../tab/source.ts';
import type { ViewState } from '../../tab/view/state.ts';
import { Banner } from '../../ui/Banner.tsx';
import { writeClipboard } from '../../ui/clipboard.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { isSigned } from '../share/warnings.ts';
import { Choices } from './Choices.tsx';
import { exportedView } from './exported-view.ts';
import { placesOf } from './places.ts';

const ENGINES: Record<SqlDialect, { label: string }> = { duckdb: { label: 'DuckDB' }, spark: { label: 'Spark' } };

export function SqlForm({ state }: { state: ViewState }): ReactElement {
  const tab = useTab();
  const [dialect, setDialect] = useState<SqlDialect>('duckdb');
  const [copied, setCopied] = useState<{ sql?: string; error?: string }>({});
  const {
    isPending,
    latest: { value: sql = '', error },
  } = useAnswer(
    (signal) => {
      const view = exportedView(tab.fields, state);
      return (
        tab.origin?.sql(dialect, view, signal) ??
        tab.table.ask('sql.ofRows', { dialect, places: placesOf(tab), view }, { signal })
      );
    },
    [tab, state, dialect],
  );
  const copy = (): Promise<void> =>
    writeClipboard(Promise.resolve(sql)).then(
      () => setCopied({ sql }),
      (refusal) => setCopied({ error: messageOf(refusal) }),
    );
  const { source, name } = tab.origin?.of ?? tab;
  const isCopied = copied.sql === sql;
  return (
    <div className="export-form">
      <div>
        <Choices label="Engine" options={ENGINES} value={dialect} onChange={setDialect} />
        <p>The same rows and columns, for data that has outgrown a browser.</p>
      </div>
      {error ? (
        <Banner message={error} />
      ) : (
        <div className="well export-editor">
          <textarea aria-label="Query" readOnly value={sql} placeholder="Writing the query…" />
        </div>
      )}
      {sql && source.kind === 'urls' && isSigned({ source, view: {}, fingerprint: '' }) && (
        <Banner tone="warning" message="The query holds a signed URL. Whoever gets it can read the whole file." />
      )}
      {copied.error && <Banner message={copied.error} />}
      <div className="export-actions">
        <span>{sql && !isRemote(source) && `Run it in the folder that holds ${name}.`}</span>
        <button type="button" className="button primary" disabled={isPending || !sql} onClick={copy}>
          {isCopied ? <Check size={15} /> : <Copy size={15} />}
          {isCopied ? 'Copied' : 'Copy as SQL'}
        </button>
      </div>
    </div>
  );
}
