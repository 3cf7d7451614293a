import { unsupported } from '../errors.ts';
import type { SourceReader } from '../io/reader.ts';
import type { Table, TableOptions } from '../table/table.ts';

export async function openLance(_reader: SourceReader, _options: TableOptions): Promise<Table> {
  throw unsupported('this is a Lance file, which Marquetry cannot read.');
}
