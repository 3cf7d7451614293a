import './reading.css';
import { type FormEvent, type ReactElement, type ReactNode, useState } from 'react';
import {
  type CsvReading,
  changedReading,
  type ReadingOptions,
  readingOf,
  type TextType,
} from '../../../src/table/reading.ts';
import { quantityText } from '../../../src/values/number-text.ts';
import { useTab } from '../../tab/context.ts';
import { reportFailure } from '../../tab/jobs.ts';
import { isRemote } from '../../tab/source.ts';
import { fullReport } from '../../tab/survey.ts';
import { Banner } from '../../ui/Banner.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { FindBox } from '../../ui/FindBox.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import { badLineActions } from './bad-lines.ts';
import { CsvSettings } from './CsvSettings.tsx';
import { ENCODINGS } from './encodings.ts';
import { PreviewTable } from './PreviewTable.tsx';
import { reread } from './reread.ts';
import { Choice } from './Setting.tsx';
import { summaryOf } from './summary.ts';
import { MAX_PREVIEW_COLUMNS, usePreview } from './use-preview.ts';

/** Those of the table as it is open. */
function BadLines({ onClose }: { onClose(): void }): ReactNode {
  const tab = useTab();
  const { value } = useAnswer(
    async () => (isRemote(tab.source) ? tab.table.ask('reading.report', tab.reading) : fullReport(tab)),
    [tab],
  );
  const count = value?.report.badLines?.count;
  if (!count || tab.reading.skipBadLines) return undefined;
  const message = `${quantityText(count, 'line')} cannot be read.`;
  return <Banner tone="warning" message={message} actions={badLineActions(tab)} onAction={onClose} />;
}

/** What was chosen in reading a text, and a preview of any other choice. */
export function ReadingDialog({ onClose }: { onClose(): void }): ReactElement {
  const tab = useTab();
  const [draft, setDraft] = useState(tab.reading);
  const [query, setQuery] = useState('');
  const answer = usePreview(tab, draft, query);
  const { value: preview, error } = answer.latest;
  const isCsv = tab.text === 'csv';
  const types = isCsv ? draft.csv?.types : draft.jsonTypes;
  const change = (changes: ReadingOptions): void => setDraft(readingOf(changedReading(draft, changes)));

  function changeCsv(csv: CsvReading): void {
    // A type belongs to a name, and these give the columns others.
    const renames = 'delimiter' in csv || 'header' in csv || 'skipRows' in csv;
    change({ csv: renames ? { ...csv, types: undefined } : csv });
  }
  function changeType(name: string, type: TextType | undefined): void {
    const others = Object.entries(types ?? {}).filter(([other]) => other !== name);
    const changed = Object.fromEntries(type ? [...others, [name, type]] : others);
    change(isCsv ? { csv: { types: changed } } : { jsonTypes: changed });
  }
  function apply(event: FormEvent): void {
    event.preventDefault();
    onClose();
    if (draft !== tab.reading) reread(tab, draft).catch((failure) => reportFailure(tab, failure));
  }

  return (
    <Dialog title="Reading options" shape="wide from-top" onClose={onClose}>
      <form className="reading" onSubmit={apply}>
        <div className="reading-settings">
          {isCsv ? (
            <CsvSettings told={draft.csv ?? {}} found={preview?.report.csv} onChange={changeCsv} />
          ) : (
            <Choice
              label="Keys"
              options={
                [
                  ['variant', 'As each record has them'],
                  ['columns', 'As typed columns'],
                ] as const
              }
              value={draft.json ?? 'variant'}
              onChange={(json) => change({ json: json === 'columns' ? json : undefined })}
            />
          )}
          <Choice
            label="Encoding"
            options={Object.entries(ENCODINGS)}
            value={draft.encoding ?? 'utf-8'}
            onChange={(encoding) => change({ encoding: encoding === 'utf-8' ? undefined : encoding })}
          />
          <Choice
            label="Bad lines"
            options={[
              [false, 'Mark their rows'],
              [true, 'Skip'],
            ]}
            value={!!draft.skipBadLines}
            onChange={(skips) => change({ skipBadLines: skips || undefined })}
          />
        </div>
        {(query || (preview?.columnCount ?? 0) > MAX_PREVIEW_COLUMNS) && (
          <FindBox label="Find a column" value={query} onChange={setQuery} />
        )}
        {error && <Banner message={error} />}
        {preview && <PreviewTable preview={preview} types={types} onType={changeType} />}
        <BadLines onClose={onClose} />
        <div className="dialog-actions">
          <p aria-live="polite">{preview && summaryOf(preview.report, preview.isCounted, draft.skipBadLines)}</p>
          <button type="button" className="button" onClick={() => setDraft(readingOf({ members: draft.members }))}>
            Reset
          </button>
          <button type="submit" className="button primary" disabled={!!answer.error}>
            Apply
          </button>
        </div>
      </form>
    </Dialog>
  );
}
