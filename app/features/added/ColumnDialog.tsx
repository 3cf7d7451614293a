import './added.css';
import { type FormEvent, type ReactElement, useCallback, useEffect, useRef, useState } from 'react';
import { countText } from '../../../src/values/number-text.ts';
import { useTab } from '../../tab/context.ts';
import { reportFailure } from '../../tab/jobs.ts';
import type { Tab } from '../../tab/tab.ts';
import { Banner } from '../../ui/Banner.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import { VisibleText } from '../../ui/VisibleText.tsx';
import type { Trial } from '../../worker/tasks/previews.ts';
import { ExpressionInput, QueryField } from '../filter/ExpressionInput.tsx';
import { FaultBanner } from '../filter/FaultBanner.tsx';
import { VERBATIM } from '../filter/field-attributes.ts';
import { changeAdded, freeName } from './actions.ts';
import { editColumn } from './dialog.ts';

const PREVIEW_ROWS = 6;
/** Half of an expression is nearly always wrong, so it is not tried between keys. */
const PAUSE_MILLIS = 350;

/** The file's numbers for the first rows on screen. */
function rowsInSight({ rows, view }: Tab): Float64Array {
  const { count, originalRow } = rows.getState();
  const top = Math.max(0, Math.min(view.getState().top.row, count - PREVIEW_ROWS));
  return Float64Array.from({ length: Math.min(count, PREVIEW_ROWS) }, (_, row) => originalRow(top + row));
}

function Preview({
  rows,
  trial: { type, cells },
}: {
  rows: Float64Array;
  trial: Extract<Trial, { type: string }>;
}): ReactElement {
  return (
    <table className="added-preview" aria-label="Preview">
      <thead>
        <tr>
          <th>Row</th>
          <th>{type}</th>
        </tr>
      </thead>
      <tbody>
        {cells.map(({ kind, text }, at) => (
          <tr key={rows[at]}>
            <th scope="row">{countText(rows[at])}</th>
            <td data-kind={kind}>
              <VisibleText text={text} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ColumnDialog({ index }: { index: number }): ReactElement {
  const tab = useTab();
  const former = tab.added.at(index);
  const [name, setName] = useState(former?.name ?? '');
  const [draft, setDraft] = useState(former?.expression ?? '');
  const [tried, setTried] = useState(draft);
  const [rows] = useState(() => rowsInSight(tab));
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  useEffect(() => {
    const timer = setTimeout(() => setTried(draft), PAUSE_MILLIS);
    return () => clearTimeout(timer);
  }, [draft]);
  const trialOf = useCallback(
    (expression: string, signal?: AbortSignal) =>
      tab.table.ask('previews.added', { column: { name: '', expression }, rows }, { signal }),
    [tab, rows],
  );
  const { value: trial, error } = useAnswer(
    async (signal) => (tried.trim() ? { tried, ...(await trialOf(tried, signal)) } : undefined),
    [trialOf, tried],
  ).latest;
  const fallbackName = former?.name ?? freeName(tab, 'new_column');
  const chosenName = name.trim() || fallbackName;
  const isTaken = chosenName !== former?.name && freeName(tab, chosenName) !== chosenName;
  const close = (): void => editColumn(tab);

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    setTried(draft);
    // What is wrong shows in the preview.
    const checked = await trialOf(draft).catch(() => undefined);
    if (isTaken || !checked || 'fault' in checked) return;
    close();
    await changeAdded(tab, index, { name: chosenName, expression: draft.trim() }).catch((fault) =>
      reportFailure(tab, fault),
    );
  }

  return (
    <Dialog title={former ? `Change ${former.name}` : 'Add a column'} shape="from-top" onClose={close}>
      <form className="added-form" onSubmit={save}>
        <label htmlFor="added-expression">Expression</label>
        <QueryField>
          <ExpressionInput
            id="added-expression"
            input={input}
            placeholder="e.g. total / qty, lower(email), year(created_at)"
            aria-invalid={!!trial && 'fault' in trial}
            value={draft}
            onEdit={setDraft}
          />
        </QueryField>
        <label htmlFor="added-name">Name</label>
        <input
          id="added-name"
          className="input"
          placeholder={fallbackName}
          aria-invalid={isTaken}
          {...VERBATIM}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <div className="added-result">
          {isTaken && <Banner message={`There is a column named \`${chosenName}\` already.`} />}
          {error && <Banner message={error} />}
          {trial &&
            ('fault' in trial ? (
              <FaultBanner fault={{ ...trial.fault, filter: trial.tried }} />
            ) : (
              <Preview rows={rows} trial={trial} />
            ))}
          {!trial && !error && <p>The first values show here as you type. The file itself is not changed.</p>}
        </div>
        <div className="dialog-actions">
          <button type="button" className="button" onClick={close}>
            Cancel
          </button>
          <button type="submit" className="button primary" disabled={!draft.trim()}>
            {former ? 'Save' : 'Add'}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
