import { Check, Copy } from 'lucide-react';
import { type ReactElement, useCallback, useState } from 'react';
import type { SqlDialect } from '../../src/export/sql/view-sql.ts';
import { messageOf } from '../file/message.ts';
import { isRemote } from '../file/source.ts';
import type { OpenFile } from '../file/store.ts';
import { Banner } from '../notices/Banner.tsx';
import { isSigned } from '../share/warnings.ts';
import type { ViewState } from '../view/state.ts';
import { Choices } from './Choices.tsx';
import { writeClipboard } from './clipboard.ts';
import { exportedView } from './exported-view.ts';
import { placesOf } from './places.ts';
import { useAnswer } from './use-answer.ts';

const ENGINES: Record<SqlDialect, { label: string }> = { duckdb: { label: 'DuckDB' }, spark: { label: 'Spark' } };

export function SqlForm({ file, state }: { file: OpenFile; state: ViewState }): ReactElement {
  const [dialect, setDialect] = useState<SqlDialect>('duckdb');
  const [copied, setCopied] = useState<{ sql?: string; error?: string }>({});
  const {
    value: sql = '',
    error,
    isPending,
  } = useAnswer(
    useCallback(
      (signal: AbortSignal) =>
        file.connection.ask('export.sql', { dialect, places: placesOf(file), view: exportedView(state) }, { signal }),
      [file, state, dialect],
    ),
  );
  const copy = (): Promise<void> =>
    writeClipboard(Promise.resolve(sql)).then(
      () => setCopied({ sql }),
      (refusal) => setCopied({ error: messageOf(refusal) }),
    );
  const { source } = file;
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
        <div className="export-editor">
          <textarea aria-label="Query" readOnly value={sql} placeholder="Writing the query…" />
        </div>
      )}
      {sql && source.kind === 'urls' && isSigned({ source, view: {}, fingerprint: '' }) && (
        <Banner tone="warning" message="The query holds a signed URL. Whoever gets it can read the whole file." />
      )}
      {copied.error && <Banner message={copied.error} />}
      <div className="export-actions">
        <span>{sql && !isRemote(source) && `Run it in the folder that holds ${file.name}.`}</span>
        <button type="button" className="button primary" disabled={isPending || !sql} onClick={copy}>
          {isCopied ? <Check size={15} /> : <Copy size={15} />}
          {isCopied ? 'Copied' : 'Copy as SQL'}
        </button>
      </div>
    </div>
  );
}
