// Code is several times slower on its first run, and so are fonts and styles. While the user looks for a file, small
// ones of our own are opened in tabs that nobody sees, so that the first real rows come sooner.

import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { abortable } from '../../../src/io/abortable.ts';
import { until } from '../../tab/activity.ts';
import { TabContext } from '../../tab/context.ts';
import { openTab } from '../../tab/open.ts';
import type { Tab } from '../../tab/tab.ts';
import { ROW_HEIGHTS } from '../../tab/view/state.ts';
import { HEADER_HEIGHT, UNMEASURED_WIDTH } from '../../tab/viewport/geometry.ts';
import { type Shell, ShellContext } from '../shell.ts';
import { Workspace } from '../Workspace.tsx';

/** The same rows in the two usual codecs, from scripts/make-samples.ts. */
const FILES = [new URL('./snappy.parquet', import.meta.url), new URL('./zstd.parquet', import.meta.url)];
/** The first rounds are the slowest, and have few rows so as not to hold up a click. */
const ROWS_BY_ROUND = [1, 10, ...Array<number>(8).fill(30)];
/** They come last, since the reader of text is a download that a Parquet file should not wait behind. */
const CSV_ROUNDS = 3;

function csvFile(): File {
  const rows = Array.from({ length: 2000 }, (_, i) => `${i},2025-03-03 08:00:00,${(i % 40) / 4},card,${i % 7 === 0}\n`);
  return new File([`id,at,amount,kind,flag\n${rows.join('')}`], 'rehearsal.csv');
}

/** Resolves once the cells that a new tab has asked for are here. */
function firstCells(tab: Tab): Promise<void> {
  const [{ cells }, { columns }] = [tab.rows.getState(), tab.view.getState()];
  const first = columns.slice(0, Math.ceil(innerWidth / UNMEASURED_WIDTH));
  return new Promise((resolve) => {
    const check = (): unknown => first.every((column) => cells.has(column, { start: 0, end: 1 })) && resolve();
    cells.subscribe(check);
    check();
  });
}

/** The workspace comes and goes within one task, so nothing paints it or reads it out. */
function layOutUnseen(shell: Shell, tab: Tab, rows: number): void {
  const stage = Object.assign(document.createElement('div'), { className: 'app', inert: true });
  const root = createRoot(document.body.appendChild(stage));
  tab.screen.setState({ width: innerWidth, height: HEADER_HEIGHT + rows * ROW_HEIGHTS.short });
  try {
    const workspace = (
      <ShellContext value={shell}>
        <TabContext value={tab}>
          <Workspace />
        </TabContext>
      </ShellContext>
    );
    flushSync(() => root.render(workspace));
    stage.getBoundingClientRect();
  } finally {
    root.unmount();
    stage.remove();
  }
}

/** Stops as soon as a real file is being opened. */
export async function rehearse(shell: Shell): Promise<void> {
  const stop = new AbortController();
  const { signal } = stop;
  void until(shell.store, ({ tabs, openings }) => tabs.length + openings.length > 0, signal).then(() => stop.abort());
  const files = await Promise.all(FILES.map(async (url) => new File([await (await fetch(url)).blob()], 'rehearsal')));
  async function show(file: File, rows: number): Promise<void> {
    const tab = await openTab(shell, { kind: 'files', files: [file] }, {}, { signal });
    try {
      await abortable(firstCells(tab), signal);
      layOutUnseen(shell, tab, rows);
    } finally {
      void tab.table.close();
    }
  }
  for (const [round, rows] of ROWS_BY_ROUND.entries()) await show(files[round % files.length], rows);
  for (let round = 0; round < CSV_ROUNDS; round++) await show(csvFile(), 1);
}
