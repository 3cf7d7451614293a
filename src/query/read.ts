import type { RecordBatch } from 'apache-arrow';
import { unsupported } from '../errors.ts';
import type { ReadRequest, Table } from '../table/table.ts';

export function readWhere(
  _stored: Table,
  _filter: string,
  _request: ReadRequest,
  _output: Table,
): AsyncIterable<RecordBatch> {
  throw unsupported('filters are not supported.');
}
