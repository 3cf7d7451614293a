import type { Field } from 'apache-arrow';
import type { ColumnPath } from '../../src/table/path.ts';
import { isVariant } from '../../src/variant/field.ts';
import { idOf, shownColumns, type ViewState, wholeColumn } from '../view/state.ts';

/** A view in the engine's terms. */
export interface ExportedView {
  readonly filter: string;
  readonly search: string;
  readonly sort: readonly { readonly path: ColumnPath; readonly isDescending: boolean }[];
  readonly columns: readonly ColumnPath[];
}

export function exportedView({ filter, search, sort, columns }: ViewState): ExportedView {
  return {
    filter,
    search,
    sort: sort.map(({ source, isDescending }) => ({ path: source, isDescending })),
    columns: shownColumns(columns).map(({ source }) => source),
  };
}

export const areSame = (a: readonly ColumnPath[], b: readonly ColumnPath[]): boolean =>
  a.length === b.length && a.every((path, i) => idOf(path) === idOf(b[i]));

const isRecord = (field: Field): boolean => field.name === 'record' && isVariant(field);

/** The columns with JSON's whole records in place of the paths into them; undefined if there is no such path. */
export function withWholeRecords(fields: readonly Field[], columns: readonly ColumnPath[]): ColumnPath[] | undefined {
  const record = fields.findIndex(isRecord);
  if (!columns.some(({ column, steps }) => column === record && steps.length > 0)) return undefined;
  const first = columns.findIndex(({ column }) => column === record);
  return columns.filter(({ column }) => column !== record).toSpliced(first, 0, wholeColumn(record));
}

/** Whether the records show as they first do: whole, beside their keys, with none hidden and no deeper path added. */
export const showsRecordsAsOpened = (fields: readonly Field[], { columns }: ViewState): boolean =>
  columns.every(({ source, hidden }) => !isRecord(fields[source.column]) || (!hidden && source.steps.length <= 1));
