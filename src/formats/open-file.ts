import { PANDAS_KEY } from '../arrow/pandas.ts';
import { DataError, locating } from '../errors.ts';
import type { SourceReader } from '../io/reader.ts';
import type { Table, TableOptions } from '../table/table.ts';
import { recognize } from './recognize.ts';
import { type FormatReader, READERS } from './registry.ts';

/** Most files from pandas have a range with no name, and need neither the code for one nor their metadata parsed. */
function mayHaveNamedRange({ schema }: Table): boolean {
  const pandas = schema.metadata.get(PANDAS_KEY) ?? '';
  const isUnnamed = /"kind": ?"range", ?"name": ?null/.test(pandas);
  return /"kind": ?"range"/.test(pandas) && !isUnnamed;
}

async function refuseZip(): Promise<Table> {
  throw new DataError('not-recognized', {
    reason: 'this is a ZIP archive among other files',
    advice: 'Open it alone.',
  });
}

/** Opens one file, whose format is told from its bytes. An archive holds files, so only the layer above can open it. */
export async function openFile(
  reader: SourceReader,
  options: TableOptions,
  openZip: FormatReader['open'] = refuseZip,
): Promise<Table> {
  return locating(reader.name, async () => {
    const format = await recognize(reader, options);
    if (format === 'zip') return openZip(reader, options);
    const { open } = READERS.get(format) as FormatReader;
    const table = await open(reader, options);
    if (!mayHaveNamedRange(table)) return table;
    return (await import('./range-index.ts')).withRangeIndex(table, options);
  });
}
