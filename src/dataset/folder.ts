import { unsupported } from '../errors.ts';
import type { SourceReader } from '../io/reader.ts';
import type { Table, TableOptions } from '../table/table.ts';

export async function openFolder(_readers: readonly SourceReader[], _options: TableOptions): Promise<Table> {
  throw unsupported('several files cannot be opened as one table.');
}
