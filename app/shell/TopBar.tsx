import { FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { sizeText } from '../../src/values/bytes-text.ts';
import { ExportMenu } from '../export/ExportMenu.tsx';
import { useExtent } from '../file/extent.ts';
import { pickFile } from '../file/FileInput.tsx';
import { useFile } from '../file/store.ts';
import { quantityText } from './count-text.ts';

export function TopBar(): ReactElement {
  const { file, opening } = useFile();
  const { numRows, isCounted } = useExtent();
  return (
    <header className={`top-bar${file ? ' with-file' : ''}`}>
      <img src="icon.svg" width={22} height={22} alt="" />
      <span className="brand">Marquetry</span>
      {file && (
        <>
          <div className="file-summary">
            <h1 title={file.name}>{file.name}</h1>
            <p>
              {!isCounted && 'at least '}
              {quantityText(numRows, 'row')} × {quantityText(file.fields.length, 'column')} · {sizeText(file.size)}
            </p>
          </div>
          <button type="button" className="button" onClick={pickFile}>
            <FolderOpen size={15} /> Open
          </button>
          <ExportMenu key={file.key} file={file} />
        </>
      )}
      {opening && <div className="busy" role="progressbar" aria-label={`Opening ${opening.name}`} />}
    </header>
  );
}
