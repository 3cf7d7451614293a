import './export.css';
import { type ReactElement, useId, useMemo, useState } from 'react';
import { pathText } from '../../../src/paths/text.ts';
import type { Rewrite } from '../../../src/table/layout.ts';
import { idOf } from '../../../src/table/path.ts';
import { useTab } from '../../tab/context.ts';
import { initialView, type ViewState } from '../../tab/view/state.ts';
import { Awaited } from '../../ui/Awaited.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import { DownloadForm } from './DownloadForm.tsx';

interface Props {
  rewrite: Rewrite;
  onClose(): void;
}

/** Exports the whole table, whatever the view shows, so that the sizes before and after are of the same data. */
export function RewriteDialog({ rewrite, onClose }: Props): ReactElement {
  const { table, fields } = useTab();
  const id = useId();
  const { sortChoices = [] } = rewrite;
  const [choice, setChoice] = useState(0);
  const source = sortChoices.at(choice);
  const folder = useAnswer((signal) => table.ask('layout.folder', undefined, { signal }), [table]);
  const fileColumn = folder.value?.fileColumn;
  const state = useMemo((): ViewState => {
    const whole = initialView(fields);
    const columns = whole.columns.filter(({ source }) => source.column !== fileColumn);
    return { ...whole, columns, sort: source ? [{ source, isDescending: false }] : [] };
  }, [fields, fileColumn, source]);
  return (
    <Dialog title="Rewrite as Parquet" shape="from-top" onClose={onClose}>
      <div className="export rewrite">
        {folder.value ? (
          <DownloadForm state={state} rewrite={rewrite} onClose={onClose}>
            {source && (
              <div className="export-setting">
                <label htmlFor={id}>Sort by</label>
                <select
                  id={id}
                  className="input"
                  value={choice}
                  onChange={(event) => setChoice(Number(event.target.value))}
                >
                  {sortChoices.map((path, i) => (
                    <option key={idOf(path)} value={i}>
                      {pathText(fields, path)}
                    </option>
                  ))}
                </select>
              </div>
            )}
          </DownloadForm>
        ) : (
          <Awaited answer={folder} work="Reading the columns" />
        )}
      </div>
    </Dialog>
  );
}
