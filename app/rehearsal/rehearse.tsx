// Code is several times slower on its first run, and so are fonts and styles. While the user looks for a file, the
// spare worker reads a few rows of our own and the page lays them out unseen, so that the first real ones come sooner.

import type { Data } from 'apache-arrow';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { CellStore } from '../cells/cell-store.ts';
import { type OpenFile, useFile } from '../file/store.ts';
import { useScreen } from '../grid/geometry.ts';
import { Workspace } from '../shell/Workspace.tsx';
import { useRows } from '../view/rows.ts';
import { initialView } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { Connection } from '../worker/connection.ts';
import { keepSpareWorker } from '../worker/engine-worker.ts';

/** The first rounds are the slowest, and have few rows so as not to hold up a click. */
const ROWS_BY_ROUND = [1, 10, ...Array<number>(8).fill(30)];

const ignore = (): void => {};

/** Its connection starts no worker, since the cells are at hand. */
function standIn({ type }: Data): OpenFile {
  const connection = new Connection({ input: [] }, { onOpening: ignore, onFetch: ignore, onDeath: ignore });
  connection.close();
  return {
    key: 0,
    source: { kind: 'files', files: [] },
    input: [],
    name: '',
    size: 0,
    fields: type.children,
    connection,
  };
}

async function cellsOf({ type, children, length }: Data): Promise<CellStore> {
  const extent = { start: 0, end: length, cost: 0 };
  const cells = new CellStore(type.children, async ({ column }, _, receive) => receive(extent, children[column]));
  cells.want(initialView(type.children).columns, extent, length);
  await new Promise((received) => setTimeout(received));
  return cells;
}

/** The workspace comes and goes within one task, so nothing paints it, reads it out or meets its state. */
function layOutUnseen(file: OpenFile, cells: CellStore, count: number): void {
  const [view, rows, screen] = [useView.getState(), useRows.getState(), useScreen.getState()];
  const stage = Object.assign(document.createElement('div'), { className: 'app', inert: true });
  const root = createRoot(document.body.appendChild(stage));
  try {
    useView.setState(initialView(file.fields), true);
    useRows.setState({ cells, count });
    useScreen.setState({ width: innerWidth, height: innerHeight });
    flushSync(() => root.render(<Workspace file={file} />));
    stage.getBoundingClientRect();
  } finally {
    root.unmount();
    stage.remove();
    useView.setState(view, true);
    useRows.setState(rows, true);
    useScreen.setState(screen, true);
  }
}

/** Stops as soon as a real file is being opened. */
export async function rehearse(): Promise<void> {
  const isTooLate = (): boolean => !!(useFile.getState().opening || useFile.getState().file);
  for (const count of ROWS_BY_ROUND) {
    if (isTooLate()) return;
    const rows = await keepSpareWorker().run('rehearsal.read', count);
    const cells = await cellsOf(rows);
    if (!isTooLate()) layOutUnseen(standIn(rows), cells, count);
  }
}
