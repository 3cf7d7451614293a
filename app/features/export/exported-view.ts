import type { Field } from 'apache-arrow';
import { isBadLinesField } from '../../../src/arrow/bad-lines.ts';
import { isRecordField } from '../../../src/arrow/variant-field.ts';
import { holdsOldValues } from '../../../src/compute/compare/marks.ts';
import { type ColumnPath, idOf, wholeColumn } from '../../../src/table/path.ts';
import { shownColumns, type ViewColumn, type ViewState } from '../../tab/view/state.ts';
import type { ExportedView } from '../../worker/export-protocol.ts';

/** The grid shows a comparison's old values within the cells of the new, and a file needs a column for them. */
function withOldValues(fields: readonly Field[], columns: readonly ViewColumn[], path: ColumnPath): ColumnPath[] {
  const old = wholeColumn(path.column + 1);
  const isWithin =
    path.steps.length === 0 &&
    holdsOldValues(fields[old.column]) &&
    columns.some(({ id, hidden }) => id === idOf(old) && hidden);
  return isWithin ? [path, old] : [path];
}

/** The marks of bad lines are no part of the data. */
export function exportedView(
  fields: readonly Field[],
  { filter, search, duplicates, sample, marks, marked, sort, columns }: ViewState,
): ExportedView {
  return {
    filter,
    search,
    duplicates,
    sample,
    marks,
    marked,
    sort: sort.map(({ source, isDescending }) => ({ path: source, isDescending })),
    columns: shownColumns(columns)
      .map(({ source }) => source)
      .filter(({ column }) => !isBadLinesField(fields[column]))
      .flatMap((path) => withOldValues(fields, columns, path)),
  };
}

/** The columns with JSON's whole records in place of the paths into them; undefined if there is no such path. */
export function withWholeRecords(fields: readonly Field[], columns: readonly ColumnPath[]): ColumnPath[] | undefined {
  const record = fields.findIndex(isRecordField);
  if (!columns.some(({ column, steps }) => column === record && steps.length > 0)) return undefined;
  const first = columns.findIndex(({ column }) => column === record);
  return columns.filter(({ column }) => column !== record).toSpliced(first, 0, wholeColumn(record));
}

/** Whether the records show as they first do: whole, beside their keys, with none hidden and no deeper path added. */
export const showsRecordsAsOpened = (fields: readonly Field[], { columns }: ViewState): boolean =>
  columns.every(({ source, hidden }) => !isRecordField(fields[source.column]) || (!hidden && source.steps.length <= 1));
