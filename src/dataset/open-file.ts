import { located } from '../errors.ts';
import type { SourceReader } from '../io/reader.ts';
import { openParquet } from '../parquet/open.ts';
import type { Table, TableOptions } from '../table/table.ts';
import { type Format, recognize } from './recognize.ts';

type Opener = (reader: SourceReader, options: TableOptions) => Promise<Table>;

/** Only Parquet is loaded from the start. */
const OPENERS: Record<Format, () => Promise<Opener>> = {
  parquet: async () => openParquet,
  lance: async () => (await import('../lance/open.ts')).openLance,
  ipc: async () => (await import('../ipc/open.ts')).openIpc,
  jsonl: async () => (await import('../jsonl/open.ts')).openJsonLines,
};

/** Opens one file, whose format is told from its bytes. */
export async function openFile(reader: SourceReader, options: TableOptions): Promise<Table> {
  try {
    const opener = await OPENERS[await recognize(reader, options.signal)]();
    return await opener(reader, options);
  } catch (error) {
    throw located(error, reader.name);
  }
}
