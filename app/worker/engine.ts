// A worker of the page's pool.

import type { Endpoint } from 'comlink';
import { openTable } from '../../src/dataset/open.ts';
import { loadParquetWasm } from '../../src/formats/parquet/kernels.ts';
import { openSides, serveTables, type TableListener } from '../../src/parallel/serve.ts';
import { COMPUTE_TASKS } from '../../src/parallel/tasks.ts';
import type { Table } from '../../src/table/table.ts';
import { fetchMeter } from './fetch-meter.ts';
import { HOLDS_LOCK, type PageOpening } from './protocol.ts';
import { PAGE_TASKS } from './tasks.ts';

async function open(opening: PageOpening, listener: Required<TableListener>, signal: AbortSignal): Promise<Table> {
  const { input, added = [], ...options } = opening;
  const isLoneFile = !('remote' in input) && input.length === 1 && !input[0].name.includes('/');
  const compared = await openSides(opening, (side) => open(side, listener, signal));
  const stored =
    compared ??
    (await openTable(isLoneFile ? input[0] : input, {
      ...options,
      signal,
      markBadRows: true,
      allowBadFiles: true,
      fileColumn: true,
      opensLazily: true,
      onProgress: listener.onOpening,
      onFetch: fetchMeter(listener.onFetch),
    }));
  return added.length > 0 ? (await import('./added-columns.ts')).withAddedColumns(stored, added, signal) : stored;
}

serveTables(self as Endpoint, open, PAGE_TASKS);

// No event tells the page of a worker's end, but a lock that is held for life does. Only secure origins have locks.
void navigator.locks?.request(self.name, () => new Promise(() => self.postMessage(HOLDS_LOCK)));

// A worker starts before there is a file, so that the first rows wait for no code. A failure shows when they do.
void Promise.allSettled([COMPUTE_TASKS.count(), loadParquetWasm()]);
