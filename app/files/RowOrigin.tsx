import './files.css';
import { File } from 'lucide-react';
import type { ReactElement } from 'react';
import type { OpenFile } from '../file/store.ts';
import { countText } from '../shell/count-text.ts';
import { useRows } from '../view/rows.ts';
import { useView } from '../view/store.ts';
import { filterByFile } from './file-filter.ts';
import { useFolder } from './use-folder.ts';

/** Which file of a folder holds the selected row or, if there is none, the first on screen. */
export function RowOrigin({ file }: { file: OpenFile }): ReactElement {
  const facts = useFolder(file).value;
  const { count, originalRow } = useRows();
  const shown = useView((view) => view.selection?.focus.row ?? view.top.row);
  const row = shown < count ? originalRow(shown) : -1;
  const origin = facts?.files.find(({ rows }) => row >= rows.start && row < rows.end);
  return (
    <div className="row-origin">
      {facts && origin && (
        <>
          <File size={14} />
          <p>
            Row {countText(row)} is row {countText(row - origin.rows.start)} of
          </p>{' '}
          <span className="file-path" title={origin.name}>
            <bdi>{origin.name}</bdi>
          </span>
          <button type="button" className="link-button" onClick={() => filterByFile(file, facts, origin.name)}>
            Only this file
          </button>
        </>
      )}
    </div>
  );
}
