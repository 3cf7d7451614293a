import { type FormEvent, type ReactElement, useMemo, useRef, useState } from 'react';
import { EXPORT_FORMATS, type ExportFormat } from '../../src/export/formats.ts';
import { messageOf } from '../file/message.ts';
import type { OpenFile } from '../file/store.ts';
import { isCancel, reportFailure } from '../jobs/jobs.ts';
import { Banner } from '../notices/Banner.tsx';
import { quantityText } from '../shell/count-text.ts';
import type { ViewState } from '../view/state.ts';
import { Choices, Switch } from './Choices.tsx';
import { exportedView, showsRecordsAsOpened, withWholeRecords } from './exported-view.ts';
import { exportName } from './file-name.ts';
import { PackingOptions } from './PackingOptions.tsx';
import { type RunningExport, runExport, useExport } from './run-export.ts';
import { ShreddingOptions } from './ShreddingOptions.tsx';
import { usePacking } from './use-packing.ts';
import { useShredding } from './use-shredding.ts';
import { ViewSummary } from './ViewSummary.tsx';

const HINTS: Record<ExportFormat, string> = {
  parquet: 'Compressed, with statistics and a page index. Most data tools read it.',
  lance: 'One Lance 2.1 file, for quick access to any row.',
  arrow: 'An uncompressed IPC file that keeps every type as it is.',
  csv: 'For spreadsheets. Nested values become JSON, and bytes base64.',
  jsonl: 'One object on each line, with exact numbers.',
};

function Progress({ running: { name, rows, share } }: { running: RunningExport }): ReactElement {
  return (
    <div className="export-progress">
      <span>{rows > 0 ? `${quantityText(rows, 'row')} written` : 'Finding the rows…'}</span>
      <progress className="progress" aria-label={`Writing ${name}`} value={share} />
    </div>
  );
}

interface Props {
  file: OpenFile;
  state: ViewState;
  onClose(): void;
}

export function DownloadForm({ file, state, onClose }: Props): ReactElement {
  const { running } = useExport();
  const [format, setFormat] = useState<ExportFormat>(running?.format ?? 'parquet');
  const [raw, setRaw] = useState(false);
  const [wantsRecords, setWantsRecords] = useState<boolean>();
  const [failure, setFailure] = useState<string>();
  const shown = useMemo(() => exportedView(state), [state]);
  const records = useMemo(() => withWholeRecords(file.fields, shown.columns), [file, shown]);
  const isRecords = wantsRecords ?? (format !== 'csv' && showsRecordsAsOpened(file.fields, state));
  const view = records && isRecords ? { ...shown, columns: records } : shown;
  const shredding = useShredding(file, view.columns, format === 'parquet');
  const packing = usePacking(file, view.columns, format === 'lance');
  const isBlocked =
    view.columns.length === 0 || (format === 'parquet' && !!shredding.fault) || (format === 'lance' && !!packing.error);
  const form = useRef<HTMLFormElement>(null);

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (running) {
      running.cancel();
      return;
    }
    setFailure(undefined);
    // The export outlives this form if the user closes it.
    runExport(file, { format, view, options: { shredding: shredding.choice, ...packing.choice, raw } }).then(
      () => form.current && onClose(),
      (error) => (form.current && !isCancel(error) ? setFailure(messageOf(error)) : reportFailure(error)),
    );
  }

  return (
    <form ref={form} className="export-form" onSubmit={submit} onChange={() => setFailure(undefined)}>
      <ViewSummary file={file} view={view} />
      <fieldset className="export-form" disabled={!!running}>
        <div>
          <Choices label="Format" options={EXPORT_FORMATS} value={format} onChange={setFormat} />
          <p>{HINTS[format]}</p>
        </div>
        {records && (
          <Switch
            label="Whole records"
            hint="Writes each record with all its keys, in place of the columns that show parts of it."
            isOn={isRecords}
            onChange={setWantsRecords}
          />
        )}
        {format === 'parquet' && <ShreddingOptions form={shredding} />}
        {format === 'lance' && <PackingOptions form={packing} />}
        {format === 'csv' && (
          <Switch
            label="Raw text"
            hint="Leaves out the apostrophe that stops a spreadsheet from running text such as =1+1 as a formula."
            isOn={raw}
            onChange={setRaw}
          />
        )}
      </fieldset>
      {view.columns.length === 0 && <Banner message="Every column is hidden. Show one to export it." />}
      {failure && <Banner message={failure} />}
      <div className="export-actions">
        {running ? <Progress running={running} /> : <span>{exportName(file.name, format)}</span>}
        {/* One button for both, so that the focus stays on it. A double click must not cancel what it starts. */}
        <button
          type="submit"
          className={running ? 'button' : 'button primary'}
          disabled={!running && isBlocked}
          onClick={(event) => event.detail > 1 && event.preventDefault()}
        >
          {running ? 'Cancel' : 'Download'}
        </button>
      </div>
    </form>
  );
}
