import { FolderOpen, Link } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { sizeText } from '../../src/values/bytes-text.ts';
import { ExportMenu } from '../export/ExportMenu.tsx';
import { useExtent } from '../file/extent.ts';
import { type OpenFile, useFile } from '../file/store.ts';
import { HelpButton } from '../help/HelpButton.tsx';
import { quantityText } from './count-text.ts';
import { Lazily } from './Lazily.tsx';
import { lazyPart } from './lazy-part.ts';

const OpenDialog = lazyPart(() => import('../file/OpenDialog.tsx'), 'OpenDialog');
const ShareDialog = lazyPart(() => import('../share/ShareDialog.tsx'), 'ShareDialog');
const VersionPicker = lazyPart(() => import('../file/VersionPicker.tsx'), 'VersionPicker');

function FileBar({ file }: { file: OpenFile }): ReactElement {
  const { numRows, isCounted } = useExtent();
  const [dialog, setDialog] = useState<'open' | 'share'>();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <div className="file-summary">
        <h1 title={file.name}>{file.name}</h1>
        <p>
          {!isCounted && 'at least '}
          {quantityText(numRows, 'row')} × {quantityText(file.fields.length, 'column')} · {sizeText(file.size)}
        </p>
      </div>
      <Lazily>{file.version !== undefined && <VersionPicker file={file} />}</Lazily>
      <button type="button" className="button" onClick={() => setDialog('open')}>
        <FolderOpen size={15} /> <span className="wide-only">Open</span>
      </button>
      <ExportMenu key={file.key} file={file} />
      <button type="button" className="button" onClick={() => setDialog('share')}>
        <Link size={15} /> <span className="wide-only">Share</span>
      </button>
      <Lazily key={dialog}>
        {dialog === 'open' && <OpenDialog onClose={close} />}
        {dialog === 'share' && <ShareDialog file={file} onClose={close} />}
      </Lazily>
    </>
  );
}

export function TopBar(): ReactElement {
  const { file, opening } = useFile();
  return (
    <header className={`top-bar${file ? ' with-file' : ''}`}>
      <img src="icon.svg" width={22} height={22} alt="" />
      <span className="brand">Marquetry</span>
      {file && <FileBar file={file} />}
      <HelpButton />
      {opening && <div className="busy" role="progressbar" aria-label={`Opening ${opening.name}`} />}
    </header>
  );
}
