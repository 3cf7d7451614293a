import { availableParallelism } from 'node:os';
import type { Input } from '../../dataset/dataset.ts';
import { openTable } from '../../dataset/open.ts';
import { addressesAmong, type LocalInput, localFilesAt, sourcesOf } from '../../dataset/open-path.ts';
import { located, locating } from '../../errors.ts';
import { badLineBytes } from '../../export/bad-lines.ts';
import type { CountedTable } from '../../parallel/counted-table.ts';
import { Pool } from '../../parallel/pool.ts';
import { TableHandle } from '../../parallel/table-handle.ts';
import { isAddress } from '../../remote/address.ts';
import { extentOf, type Table, type TableOptions } from '../../table/table.ts';
import { type Output, replaceFile, resolveOutput } from '../output/file.ts';
import { type ReadingSwitches, tableOptions } from '../reading.ts';
import { printNotices } from './notices.ts';
import { withStdinSaved } from './stdin.ts';
import { type NumberedOpening, thisThread, workerThread } from './threads.ts';
import { warnOfZone } from './zone-hint.ts';

/** Starting another thread, and compiling the code again there, costs more than sharing such a table saves. */
const SMALL = { bytes: 16 * 2 ** 20, rows: 500_000 };

/** The formats whose first rows are the same, types included, whatever follows them. */
const SETTLED_FORMATS = ['jsonl', 'json', 'ipc'];

/** Counts all rows, or at least the first `wanted`. */
async function countRows(table: Table, wanted: number): Promise<void> {
  const enough = new AbortController();
  const hasEnough = (): boolean => SETTLED_FORMATS.includes(table.format) && table.numRows >= wanted;
  if (hasEnough()) return;
  const counting = table.counter?.count({ signal: enough.signal, onProgress: () => hasEnough() && enough.abort() });
  await counting?.catch((error) => enough.signal.aborted || Promise.reject(error));
}

async function saveLines(sources: Input, options: TableOptions, output: Output): Promise<void> {
  const marked = await openTable(sources, { ...options, skipBadLines: false, markBadRows: true });
  await marked.counter?.count({});
  await replaceFile(output, badLineBytes(marked));
}

type InputSwitches = ReadingSwitches & { readonly where?: string };

export interface OpenedInput {
  readonly table: Table;
  /** For the workers of a pool. */
  readonly opening: NumberedOpening;
  readonly isRemote: boolean;
}

let lastNumber = 0;

/** Opens `paths` as one table. Rows past the `neededRows` may be left uncounted. */
export async function openInput(
  paths: readonly string[],
  switches: InputSwitches,
  neededRows = Infinity,
): Promise<OpenedInput> {
  const { saveBadLines, ...options } = tableOptions(switches);
  // The types of JSON's columns, and the count of bad lines, take all the rows.
  const firstRows = options.json === 'columns' || options.skipBadLines ? Infinity : neededRows;
  const badLines = saveBadLines === undefined ? undefined : await resolveOutput(saveBadLines, ...paths);
  const input = addressesAmong(paths) ?? (await localFilesAt(await withStdinSaved(paths, firstRows)));
  const isRemote = isAddress(paths[0]);
  const sources = isRemote ? (input as URL[]) : sourcesOf(input as LocalInput);
  const table = await openTable(sources, options);
  return locating(table.name, async () => {
    await countRows(table, firstRows);
    await warnOfZone(table, switches.where);
    const rowIndex = table.counter?.isDone ? table.counter.save() : undefined;
    await printNotices(table, options);
    if (badLines) await saveLines(sources, options, badLines);
    const opening = {
      ...options,
      input: isRemote ? undefined : input,
      version: table.version,
      rowIndex,
      number: ++lastNumber,
    };
    return { table, opening, isRemote };
  });
}

/** Lends `work` a pool for these tables. Addresses are read by this thread alone. */
export async function withPool<T>(inputs: readonly OpenedInput[], work: (pool: Pool) => Promise<T>): Promise<T> {
  const tableOf = ({ number }: NumberedOpening): Table =>
    inputs.find(({ opening }) => opening.number === number)?.table as Table;
  const isSmall = inputs.every(({ table }) => table.size < SMALL.bytes && table.numRows < SMALL.rows);
  const cores = isSmall || inputs.some(({ isRemote }) => isRemote) ? 1 : availableParallelism();
  const pool = new Pool({ cores, threadFor: (slot) => (slot > 0 ? workerThread : thisThread(tableOf)) });
  return work(pool).finally(() => pool.close());
}

export const countedOn = (pool: Pool, { table, opening, isRemote }: OpenedInput): CountedTable => ({
  table,
  rows: { ...extentOf(table), isRemote },
  pooled: new TableHandle(pool, opening),
});

/** Opens `paths` as `openInput` does, and lends the table to `work`. */
export async function withTable<T>(
  paths: readonly string[],
  switches: InputSwitches,
  work: (input: CountedTable) => Promise<T>,
  neededRows = Infinity,
): Promise<T> {
  const input = await openInput(paths, switches, neededRows);
  return withPool([input], (pool) => work(countedOn(pool, input))).catch((error) =>
    Promise.reject(located(error, input.table.name)),
  );
}
