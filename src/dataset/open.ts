import { locating } from '../errors.ts';
import { BLOB_COST, blobSource } from '../io/blob.ts';
import { SourceReader } from '../io/reader.ts';
import { type ByteSource, EXPENSIVE_READS, type PricedSource } from '../io/source.ts';
import type { Remote } from '../remote/locate.ts';
import type { RemoteOptions } from '../remote/options.ts';
import { type ReadingNotice, type ReadingOptions, readingOf } from '../table/reading.ts';
import type { Table, TableOptions } from '../table/table.ts';
import { openSingle } from '../tables/single.ts';
import { checkInput, checkOptions, OBJECT, SIGNAL, TEXT, TEXTS } from './arguments.ts';
import type { Dataset, Input, OpenOptions } from './dataset.ts';
import { datasetOf } from './of-table.ts';

function readerOf(input: Blob | ByteSource | PricedSource): SourceReader {
  if (input instanceof Blob) return new SourceReader(blobSource(input), BLOB_COST);
  return new SourceReader(input, 'cost' in input ? input.cost : EXPENSIVE_READS);
}

const areUrls = (inputs: readonly unknown[]): inputs is readonly URL[] => inputs[0] instanceof URL;

/** The table as it is stored. Its rows may not all be counted yet. */
export async function openTable(
  input: Input | Remote | string,
  options: TableOptions & RemoteOptions = {},
): Promise<Table> {
  if (typeof input === 'string') return openTable(await (await import('./open-path.ts')).inputAt(input), options);
  if ('size' in input) return openSingle(readerOf(input), options);
  if (input instanceof URL) return openTable([input], options);
  if ('remote' in input || areUrls(input)) return (await import('./open-remote.ts')).openRemote(input, options);
  const { openFiles } = await import('../tables/open.ts');
  return openFiles(input.map(readerOf), options);
}

/** What the rows of a text that has been counted would hide of how it was read. */
export async function readingNotices(table: Table, options: ReadingOptions): Promise<ReadingNotice[]> {
  return table.reading ? (await import('../formats/text/notices.ts')).noticesOf(table.reading(), options) : [];
}

/** Opens a file, or several as one table. The format is told from the bytes. In Node, a string is a path. */
export async function open(input: Input | string, options: OpenOptions = {}): Promise<Dataset> {
  checkInput(input);
  checkOptions(options, { signal: SIGNAL, encoding: TEXT, csv: OBJECT, jsonTypes: OBJECT, members: TEXTS });
  const { signal, onProgress, version, onFetch, confirmDownload } = options;
  const stored = await openTable(input, {
    ...readingOf(options),
    signal,
    onProgress,
    version,
    onFetch,
    confirmDownload,
  });
  return locating(stored.name, async () => {
    await stored.counter?.count({ signal, onProgress });
    if (options.onNotice) for (const { message } of await readingNotices(stored, options)) options.onNotice(message);
    return datasetOf(stored);
  });
}
