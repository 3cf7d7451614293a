import { SeveralTablesError } from '../../src/table/files.ts';
import type { CellStore } from '../cells/cell-store.ts';
import { readFirstScreen } from '../grid/first-screen.ts';
import { reportFailure } from '../jobs/jobs.ts';
import { clearNotices, showNotice } from '../notices/notices.ts';
import { allCells, allRows, showRows } from '../view/rows.ts';
import { startingView } from '../view/starting-view.ts';
import { useView } from '../view/store.ts';
import { Connection, type ConnectionListener } from '../worker/connection.ts';
import { keepSpareWorker } from '../worker/engine-worker.ts';
import { fetchMeter } from '../worker/fetch-meter.ts';
import type { TableExtent } from '../worker/protocol.ts';
import { countedExtent, useExtent } from './extent.ts';
import { showFolderNotices } from './folder-notices.ts';
import { messageOf } from './message.ts';
import { resolveSource } from './resolve.ts';
import { isRemote, labelOf, type Source } from './source.ts';
import { type OpenFile, type OpenOptions, type Start, useFetched, useFile } from './store.ts';

/** The next worker is started only once the first rows are likely to be on screen. */
const SPARE_DELAY_MILLIS = 300;

let lastKey = 0;
let underWay: AbortController | undefined;

function listenerFor(key: number): ConnectionListener {
  return {
    onOpening({ done, total }) {
      const { opening } = useFile.getState();
      if (opening && key === lastKey) useFile.setState({ opening: { ...opening, share: done / total } });
    },
    onFetch: (bytes) => useFetched.setState((counts) => ({ [key]: (counts[key] ?? 0) + bytes })),
    onDeath({ message }) {
      if (useFile.getState().file?.key === key) showNotice({ tone: 'error', message });
    },
  };
}

function show(file: OpenFile, extent: TableExtent, cells: CellStore, { view, finish }: Start): void {
  useFile.getState().file?.connection.close();
  clearNotices();
  useExtent.setState(extent, true);
  showRows(allRows(file, cells));
  useView.setState(view, true);
  useFile.setState({ file }, true);
  finish?.();
  // A stream that breaks off is noticed only when it is counted.
  countedExtent(file)
    .then(() => (file.isFolder ? showFolderNotices(file) : undefined))
    .catch(reportFailure);
}

export function cancelOpening(): void {
  underWay?.abort();
  useFile.setState({ opening: undefined });
}

/** Opens a source in place of the open one, which stays if that fails. */
export async function openSource(source: Source, options: OpenOptions = {}): Promise<void> {
  underWay?.abort();
  const controller = new AbortController();
  const { signal } = controller;
  const key = ++lastKey;
  const listener = listenerFor(key);
  underWay = controller;
  useFile.setState({ opening: { name: labelOf(source) }, error: undefined, tables: undefined });
  try {
    const input = await resolveSource(source, signal, fetchMeter(listener.onFetch));
    signal.throwIfAborted();
    const connection = new Connection({ input, version: options.version }, listener);
    signal.addEventListener('abort', () => connection.close());
    const { schema, extent } = await connection.open();
    connection.remember({ rowIndex: extent.rowIndex, version: extent.version });
    const { name, size, version, isFolder } = extent;
    const file = { key, source, input, name, size, version, isFolder, fields: schema.fields, connection };
    const cells = allCells(file);
    const restored = await options.start?.(file);
    const first = restored ?? { view: await startingView(file) };
    if (!restored && !isRemote(source)) await readFirstScreen(cells, extent.numRows, first.view);
    signal.throwIfAborted();
    underWay = undefined;
    show(file, extent, cells, first);
  } catch (error) {
    if (!signal.aborted) {
      const failure =
        error instanceof SeveralTablesError
          ? { tables: { source, options, reason: error.message, choices: error.choices } }
          : { error: messageOf(error) };
      useFile.setState({ opening: undefined, ...failure });
    }
    controller.abort();
  }
  setTimeout(keepSpareWorker, SPARE_DELAY_MILLIS);
}

/** Opens what the user dropped or picked. */
export function openFiles(files: readonly File[]): void {
  if (files.length > 0) void openSource({ kind: 'files', files }, useFile.getState().awaited);
}

/** Goes back to the empty page. */
export function closeFile(): void {
  underWay?.abort();
  useFile.getState().file?.connection.close();
  clearNotices();
  useFile.setState({}, true);
}
