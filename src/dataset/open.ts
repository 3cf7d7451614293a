import { located } from '../errors.ts';
import { BLOB_COST, blobSource } from '../io/blob.ts';
import { SourceReader } from '../io/reader.ts';
import { type ByteSource, DEAR_BYTES, type PricedSource } from '../io/source.ts';
import type { Remote } from '../remote/locate.ts';
import type { RemoteOptions } from '../remote/options.ts';
import type { Table, TableOptions } from '../table/table.ts';
import type { Dataset, Input, OpenOptions } from './dataset.ts';
import { openFile } from './open-file.ts';
import { scanTable } from './scan.ts';
import { unshredded } from './variants.ts';

function readerOf(input: Blob | ByteSource | PricedSource): SourceReader {
  if (input instanceof Blob) return new SourceReader(blobSource(input), BLOB_COST);
  return new SourceReader(input, 'cost' in input ? input.cost : DEAR_BYTES);
}

const areUrls = (inputs: readonly unknown[]): inputs is readonly URL[] => inputs[0] instanceof URL;

/** The table as it is stored. Its rows may not all be counted yet. */
export async function openTable(input: Input | Remote, options: TableOptions & RemoteOptions = {}): Promise<Table> {
  if ('size' in input) return openFile(readerOf(input), options);
  if (input instanceof URL) return openTable([input], options);
  if ('remote' in input || areUrls(input)) return (await import('./open-remote.ts')).openRemote(input, options);
  const { openFolder } = await import('./folder.ts');
  return openFolder(input.map(readerOf), options);
}

/** Opens a file, or several as one table. The format is told from the bytes. */
export async function open(input: Input, options: OpenOptions = {}): Promise<Dataset> {
  const { signal, onProgress, version, onFetch, confirmDownload } = options;
  const stored = await openTable(input, { signal, onProgress, version, onFetch, confirmDownload });
  try {
    await stored.counter?.count({ signal, onProgress });
    const { schema } = await unshredded(stored);
    return { schema, numRows: stored.numRows, scan: (options) => scanTable(stored, options) };
  } catch (error) {
    throw located(error, stored.name);
  }
}
