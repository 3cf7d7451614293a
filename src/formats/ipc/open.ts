import { schemaOf } from '../../arrow/batch.ts';
import type { SourceReader } from '../../io/reader.ts';
import type { Table, TableOptions } from '../../table/table.ts';
import { readFile } from './file.ts';
import { scanFile } from './scan.ts';

/** Opens an Arrow file or stream. Unless it is small, its rows are not all known until its `counter` is done. */
export async function openIpc(reader: SourceReader, options: TableOptions): Promise<Table> {
  const file = await readFile(reader, options);
  const { directory, columns, schema } = file;
  return {
    name: reader.name,
    format: 'ipc',
    schema: schemaOf(columns.roots, schema.metadata),
    get numRows() {
      return directory.numRows;
    },
    counter: directory,
    size: reader.size,
    read: (request) => scanFile(file, request),
    boundaries: () => directory.batches.filter(({ rows }) => rows.end > rows.start).map(({ rows }) => rows.start),
    layout: async (signal) => (await import('./layout.ts')).layoutOf(file, signal),
  };
}
