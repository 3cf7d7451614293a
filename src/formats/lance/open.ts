import { schemaOf } from '../../arrow/batch.ts';
import type { SourceReader } from '../../io/reader.ts';
import type { Table, TableOptions } from '../../table/table.ts';
import { readLanceFile } from './file.ts';
import { indexLeaves, leavesOf, numberColumns } from './leaves.ts';
import { evenBoundaries, scanLeaves } from './scan.ts';
import { pickFields } from './schema.ts';

export async function openLance(reader: SourceReader, { signal }: TableOptions): Promise<Table> {
  const file = await readLanceFile(reader, signal);
  const leaves = leavesOf(file, numberColumns(file));
  const index = indexLeaves(leaves);
  return {
    name: reader.name,
    format: 'lance',
    schema: schemaOf(file.fields, file.metadata),
    numRows: file.numRows,
    size: reader.size,
    read(request) {
      const fields = pickFields(file.fields, request.columns);
      return scanLeaves(index, fields, schemaOf(fields, file.metadata), request);
    },
    boundaries: () => evenBoundaries(file.numRows, reader.size),
    layout: async (signal) => (await import('./layout/layout.ts')).fileLayout(file, leaves, signal),
  };
}
