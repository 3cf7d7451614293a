import './export.css';
import type { ReactElement } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import type { OpenFile } from '../file/store.ts';
import { Dialog } from '../notices/Dialog.tsx';
import { useView } from '../view/store.ts';
import { DownloadForm } from './DownloadForm.tsx';
import { SqlForm } from './SqlForm.tsx';

export function ExportDialog({ file, onClose }: { file: OpenFile; onClose(): void }): ReactElement {
  const state = useView();
  return (
    <Dialog title="Export this view" onClose={onClose}>
      <Tabs className="export">
        <TabList className="tabs" aria-label="Export as">
          <Tab id="file" className="tab">
            File
          </Tab>
          <Tab id="sql" className="tab">
            SQL
          </Tab>
        </TabList>
        <TabPanel id="file">
          <DownloadForm file={file} state={state} onClose={onClose} />
        </TabPanel>
        <TabPanel id="sql">
          <SqlForm file={file} state={state} />
        </TabPanel>
      </Tabs>
    </Dialog>
  );
}
