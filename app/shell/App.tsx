import './shell.css';
import { type ReactElement, useEffect } from 'react';
import { DropOverlay } from '../file/DropOverlay.tsx';
import { FileInput, pickFile } from '../file/FileInput.tsx';
import { setFileError, useFile } from '../file/store.ts';
import { Welcome } from '../file/Welcome.tsx';
import { Banner } from '../notices/Banner.tsx';
import { NoticeList } from '../notices/NoticeList.tsx';
import { useQuestions } from '../notices/questions.ts';
import { Lazily } from './Lazily.tsx';
import { lazyPart } from './lazy-part.ts';
import { TopBar } from './TopBar.tsx';
import { useShortcut } from './use-shortcut.ts';
import { Workspace } from './Workspace.tsx';

const ChoiceDialog = lazyPart(() => import('../file/ChoiceDialog.tsx'), 'ChoiceDialog');
const QuestionDialog = lazyPart(() => import('../notices/QuestionDialog.tsx'), 'QuestionDialog');

export function App(): ReactElement {
  const { file, error, tables } = useFile();
  const isAsking = useQuestions(({ asked }) => asked.length > 0);
  useShortcut('o', pickFile);
  useEffect(() => {
    document.title = file ? `${file.name} · Marquetry` : 'Marquetry';
  }, [file]);
  return (
    <div className="app">
      <TopBar />
      {file && error && <Banner message={error} onDismiss={() => setFileError(undefined)} />}
      <NoticeList />
      {file ? <Workspace key={file.key} file={file} /> : <Welcome />}
      <FileInput />
      <DropOverlay />
      {tables && (
        <Lazily>
          <ChoiceDialog tables={tables} />
        </Lazily>
      )}
      {isAsking && (
        <Lazily>
          <QuestionDialog />
        </Lazily>
      )}
    </div>
  );
}
