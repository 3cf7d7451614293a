// How many rows the open file has. Where that is slow to learn, the first rows show while the rest are counted.

import { create } from 'zustand';
import { runJob } from '../jobs/jobs.ts';
import type { TableExtent } from '../worker/protocol.ts';
import { confirmCost } from './cost.ts';
import type { OpenFile } from './store.ts';

export const useExtent = create<TableExtent>(() => ({
  name: '',
  size: 0,
  numRows: 0,
  isCounted: true,
  boundaries: [],
}));

const counting = new WeakMap<OpenFile, Promise<TableExtent>>();

async function count(file: OpenFile): Promise<TableExtent> {
  const { connection } = file;
  await confirmCost(file, 'Counting the rows');
  return runJob('Counting rows', connection.signal, async ({ signal, report }) => {
    const extent = await connection.ask('count.countRows', undefined, {
      signal,
      onEvent(numRows, { done, total }) {
        report(done / total);
        if (numRows > useExtent.getState().numRows) useExtent.setState({ numRows });
      },
    });
    connection.remember({ rowIndex: extent.rowIndex });
    useExtent.setState(extent);
    return extent;
  });
}

/** Resolves once all rows are counted, which work on the pool waits for. It resumes a count that was cancelled. */
export async function countedExtent(file: OpenFile): Promise<TableExtent> {
  file.connection.signal.throwIfAborted();
  if (useExtent.getState().isCounted) return useExtent.getState();
  const running = counting.get(file) ?? count(file).finally(() => counting.delete(file));
  counting.set(file, running);
  return running;
}
