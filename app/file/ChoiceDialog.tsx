import './file.css';
import { Table2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { BEFORE_CHOICES } from '../../src/table/files.ts';
import { CodeText } from '../notices/CodeText.tsx';
import { Dialog } from '../notices/Dialog.tsx';
import { quantityText } from '../shell/count-text.ts';
import { openSource } from './open.ts';
import { type Tables, useFile } from './store.ts';

const close = (): void => useFile.setState({ tables: undefined });

/** The tables among files that are not one table. */
export function ChoiceDialog({ tables }: { tables: Tables }): ReactElement {
  return (
    <Dialog title="Choose a table" onClose={close}>
      <p>
        <CodeText text={tables.reason.split(BEFORE_CHOICES)[0]} />
      </p>
      <ul className="choices">
        {tables.choices.map(({ label, files }) => (
          <li key={files[0]}>
            <button type="button" onClick={() => openSource({ ...tables.source, only: files }, tables.options)}>
              <Table2 size={15} />
              <span>{label}</span> <small>{quantityText(files.length, 'file')}</small>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
