import { DataType, type Field } from 'apache-arrow';
import { DataError } from '../errors.ts';
import { type Projection, projectionOf } from '../table/projection.ts';
import type { ColumnName, ScanOptions } from './dataset.ts';

/** Resolves the `columns` of a scan. Paths into one struct give that struct once. */
export function selectColumns(fields: readonly Field[], columns: ScanOptions['columns']): Projection[] {
  if (!columns) return fields.map((_, index) => ({ index }));
  return projectionOf(columns.map((column) => positionsOf(fields, typeof column === 'object' ? column : [column])));
}

function positionsOf(columns: readonly Field[], path: readonly ColumnName[]): number[] {
  if (path.length === 0) throw new DataError('query', 'a column path must have at least one name.');
  const positions: number[] = [];
  let fields = columns;
  for (const name of path) {
    const index = typeof name === 'number' ? name : fields.findIndex((field) => field.name === name);
    if (!fields[index]) throw new DataError('query', `there is no column \`${path.join('.')}\`.`);
    positions.push(index);
    const { type } = fields[index];
    fields = DataType.isStruct(type) ? type.children : [];
  }
  return positions;
}
