import { quantityText } from '../../../src/values/number-text.ts';
import './file.css';
import { Table2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Choice } from '../../../src/table/files.ts';
import { labelOf } from '../../tab/source.ts';
import { CodeText } from '../../ui/CodeText.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { type Tables, useShell } from '../shell.ts';
import { openSource } from './open.ts';

/** The tables among files that are not one table. */
export function ChoiceDialog({ tables }: { tables: Tables }): ReactElement {
  const shell = useShell();
  const { source, options } = tables;
  // One file is several tables only if it is an archive.
  const isArchive = source.kind === 'files' ? source.files.length === 1 : /\.zip$/i.test(labelOf(source));
  const choose = ({ label, files }: Choice): unknown =>
    isArchive
      ? openSource(shell, source, { ...options, reading: { ...options.reading, members: files } })
      : openSource(
          shell,
          { ...source, only: files, tables: [...(source.only ? (source.tables ?? []) : []), label] },
          options,
        );
  return (
    <Dialog title="Choose a table" onClose={() => shell.store.setState({ tables: undefined })}>
      <p>
        <CodeText text={tables.reason} />
      </p>
      <ul className="choices">
        {tables.choices.map(({ label, files }) => (
          <li key={files[0]}>
            <button type="button" className="flat-button" onClick={() => choose({ label, files })}>
              <Table2 size={15} />
              <span>{label}</span> <small>{quantityText(files.length, 'file')}</small>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
