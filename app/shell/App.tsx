import './shell.css';
import { type ReactElement, useEffect } from 'react';
import { DropOverlay } from '../file/DropOverlay.tsx';
import { FileInput, pickFile } from '../file/FileInput.tsx';
import { setFileError, useFile } from '../file/store.ts';
import { Welcome } from '../file/Welcome.tsx';
import { Banner } from './Banner.tsx';
import { TopBar } from './TopBar.tsx';
import { useShortcut } from './use-shortcut.ts';
import { Workspace } from './Workspace.tsx';

export function App(): ReactElement {
  const { file, error } = useFile();
  useShortcut('o', pickFile);
  useEffect(() => {
    document.title = file ? `${file.name} · Marquetry` : 'Marquetry';
  }, [file]);
  return (
    <div className="app">
      <TopBar />
      {file && error && <Banner message={error} onDismiss={() => setFileError(undefined)} />}
      {file ? <Workspace key={file.key} file={file} /> : <Welcome />}
      <FileInput />
      <DropOverlay />
    </div>
  );
}
