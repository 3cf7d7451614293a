import { schemaOf } from '../../arrow/batch.ts';
import type { SourceReader } from '../../io/reader.ts';
import type { Table, TableOptions } from '../../table/table.ts';
import { readFile } from './file.ts';
import { loadParquetWasm } from './kernels.ts';
import { scanFile } from './scan.ts';
import { ARROW_SCHEMA_KEY } from './schema/arrow-hints.ts';
import { withoutLegacyCalendar } from './spark/keys.ts';

export async function openParquet(reader: SourceReader, { signal }: TableOptions): Promise<Table> {
  const [file] = await Promise.all([readFile(reader, signal), loadParquetWasm()]);
  const metadata = withoutLegacyCalendar(file.keyValues);
  metadata.delete(ARROW_SCHEMA_KEY);
  const schema = schemaOf(file.nodes, metadata);
  return {
    name: reader.name,
    format: 'parquet',
    schema,
    numRows: file.groups.at(-1)?.rows.end ?? 0,
    size: reader.size,
    writer: file.metadata.createdBy,
    read: (request) => scanFile(file, schema, request),
    boundaries: () => file.groups.map(({ rows }) => rows.start),
    zoneMaps: async (request) => (await import('./zone-maps/read.ts')).readZoneMaps(file, request),
    layout: async (signal) => (await import('./layout/layout.ts')).layoutOf(file, signal),
  };
}
