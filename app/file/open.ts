import { DataError } from '../../src/errors.ts';
import { reportFailure } from '../jobs/jobs.ts';
import { clearNotices, showNotice } from '../notices/notices.ts';
import { allRows, showRows, useRows } from '../view/rows.ts';
import { initialView } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { Connection, type ConnectionListener } from '../worker/connection.ts';
import { keepSpareWorker } from '../worker/engine-worker.ts';
import type { Source } from '../worker/protocol.ts';
import { countedExtent, useExtent } from './extent.ts';
import { messageOf } from './message.ts';
import { useFile } from './store.ts';

/** The next worker is started only once the first rows are likely to be on screen. */
const SPARE_DELAY_MILLIS = 300;

let lastOpening = 0;
let opening: Connection | undefined;

function listenerFor(key: number, name: string): ConnectionListener {
  return {
    onOpening({ done, total }) {
      if (key === lastOpening && opening) useFile.setState({ opening: { name, share: done / total } });
    },
    onDeath({ message }) {
      if (useFile.getState().file?.key !== key) return;
      showNotice({
        tone: 'error',
        message,
        action: { label: 'Try again', run: () => useRows.getState().cells.retry() },
      });
    },
  };
}

async function openFrom(label: string, getSource: () => Source | Promise<Source>): Promise<void> {
  const key = ++lastOpening;
  opening?.close();
  useFile.setState({ opening: { name: label }, error: undefined });
  try {
    const source = await getSource();
    if (key !== lastOpening) return;
    const connection = new Connection({ source }, listenerFor(key, label));
    opening = connection;
    const { schema, extent } = await connection.open();
    opening = undefined;
    connection.remember({ rowIndex: extent.rowIndex });
    const file = { key, source, name: extent.name, size: extent.size, fields: schema.fields, connection };
    useFile.getState().file?.connection.close();
    clearNotices();
    useExtent.setState(extent, true);
    showRows(allRows(file));
    useView.setState(initialView(file.fields), true);
    useFile.setState({ file, opening: undefined });
    countedExtent(file).catch(reportFailure);
  } catch (error) {
    if (key !== lastOpening) return;
    opening?.close();
    useFile.setState({ opening: undefined, error: messageOf(error) });
  }
  setTimeout(keepSpareWorker, SPARE_DELAY_MILLIS);
}

/** Opens what the user dropped or picked. */
export function openFiles(files: readonly File[]): void {
  if (files.length > 0) void openFrom(files.length > 1 ? `${files.length} files` : files[0].name, () => ({ files }));
}

/** Opens a file of public/samples. */
export function openSample(name: string): void {
  void openFrom(name, async () => {
    const response = await fetch(`samples/${name}`).catch(() => undefined);
    if (!response?.ok) throw new DataError('io', 'The sample could not be loaded. Check the connection and try again.');
    return { files: [new File([await response.blob()], name)] };
  });
}
