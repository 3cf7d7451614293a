import { located } from '../errors.ts';
import { BLOB_COST, blobSource } from '../io/blob.ts';
import { SourceReader } from '../io/reader.ts';
import { type ByteSource, DEAR_BYTES } from '../io/source.ts';
import { openParquet } from '../parquet/open.ts';
import type { Table } from '../table/table.ts';
import type { Dataset, OpenOptions } from './dataset.ts';
import { type Format, recognize } from './recognize.ts';
import { scanTable } from './scan.ts';

const OPENERS: Record<Format, (reader: SourceReader, signal?: AbortSignal) => Promise<Table>> = {
  parquet: openParquet,
};

export async function openTable(input: Blob | ByteSource, { signal }: OpenOptions = {}): Promise<Table> {
  const reader =
    input instanceof Blob ? new SourceReader(blobSource(input), BLOB_COST) : new SourceReader(input, DEAR_BYTES);
  try {
    return await OPENERS[await recognize(reader, signal)](reader, signal);
  } catch (error) {
    throw located(error, reader.name);
  }
}

/** Opens a file, whose format is told from its bytes. Only its metadata is read. */
export async function open(input: Blob | ByteSource, options?: OpenOptions): Promise<Dataset> {
  const table = await openTable(input, options);
  return { schema: table.schema, numRows: table.numRows, scan: (scanOptions) => scanTable(table, scanOptions) };
}
