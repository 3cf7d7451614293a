// What a view shows, as plain JSON.

import type { Field } from 'apache-arrow';
import type { MarkChoice } from '../../../src/compute/filter/matches/marked.ts';
import type { Sample } from '../../../src/compute/filter/matches/sample.ts';
import { pathField } from '../../../src/paths/field.ts';
import { isRecordColumn, pathLabel } from '../../../src/paths/text.ts';
import { type ColumnPath, idOf, wholeColumn } from '../../../src/table/path.ts';

export interface ViewColumn {
  /** The same for the same source, whatever the column's place in the view. */
  readonly id: string;
  readonly source: ColumnPath;
  /** In pixels. While it is unset, the column fits its values. */
  readonly width?: number;
  readonly pinned?: boolean;
  readonly hidden?: boolean;
}

/** The first row on screen, and how many of its pixels are above the edge. */
export interface RowPosition {
  readonly row: number;
  readonly offset: number;
}

export interface CellAddress {
  /** Among the view's rows. */
  readonly row: number;
  /** A column's id. */
  readonly column: string;
}

/** The rectangle between two cells. The keys move `focus`, and the inspector shows it. */
export interface Selection {
  readonly anchor: CellAddress;
  readonly focus: CellAddress;
}

export const ROW_HEIGHTS = { short: 28, medium: 48, tall: 104 } as const;
export type RowHeight = keyof typeof ROW_HEIGHTS;

export interface ViewSortKey {
  readonly source: ColumnPath;
  readonly isDescending: boolean;
}

/** The Group tab's question, and how its answer is shown. */
export interface GroupView {
  /** Expressions, each with its `as` name or none. */
  readonly by: readonly string[];
  readonly measures: readonly string[];
  /** Turns the last key's values into columns. */
  readonly isPivoted?: boolean;
  readonly filter?: string;
  readonly sort?: readonly { readonly name: string; readonly isDescending: boolean }[];
}

export const NO_GROUPS: GroupView = { by: [], measures: ['count(*)'] };

export interface ViewState extends MarkChoice {
  /** The SQL predicate that was last applied. */
  readonly filter: string;
  /** Text that some text column must hold. */
  readonly search: string;
  /** Of the rows that match, keeps those whose values at these paths are also another's. */
  readonly duplicates?: readonly ColumnPath[];
  readonly sample?: Sample;
  readonly sort: readonly ViewSortKey[];
  readonly group: GroupView;
  /** In the user's order. Pinned columns keep their place here, to return to it. */
  readonly columns: readonly ViewColumn[];
  readonly rowHeight: RowHeight;
  /** The id of the column whose pictures show in the grid's place. */
  readonly gallery?: string;
  readonly top: RowPosition;
  /** Pixels scrolled sideways. */
  readonly left: number;
  readonly selection: Selection | undefined;
}

export const viewColumn = (source: ColumnPath): ViewColumn => ({ id: idOf(source), source });

const pathFields = new WeakMap<ColumnPath, { readonly top: Field; readonly field: Field }>();

/** The name and type of a column's values. It is the same object each time, so that nothing is drawn again. */
export function fieldOf(fields: readonly Field[], source: ColumnPath): Field {
  const top = fields[source.column];
  if (source.steps.length === 0 && !isRecordColumn(fields, source.column)) return top;
  const known = pathFields.get(source);
  if (known?.top === top) return known.field;
  const field = (source.steps.length > 0 ? pathField(fields, source) : top).clone({ name: pathLabel(fields, source) });
  pathFields.set(source, { top, field });
  return field;
}

/** What decides which rows a view has. */
export type RowsChoice = Pick<ViewState, 'filter' | 'search' | 'duplicates' | 'sample' | 'marks' | 'marked'>;

export const ALL_ROWS: RowsChoice = {
  filter: '',
  search: '',
  duplicates: undefined,
  sample: undefined,
  marked: undefined,
};

/** Equal for views that have the same rows, and empty for all of them. */
export function rowsKeyOf({ filter, search, duplicates, sample, marks, marked }: RowsChoice): string {
  const parts = [filter, search, duplicates, sample, marked && [marked, marks]];
  return parts.some(Boolean) ? JSON.stringify(parts) : '';
}

/** Equal for views that show the same rows in the same order, and empty for the whole file. */
export const queryKeyOf = (view: ViewState): string =>
  rowsKeyOf(view) + (view.sort.length > 0 ? JSON.stringify(view.sort) : '');

export function initialView(fields: readonly Field[]): ViewState {
  return {
    ...ALL_ROWS,
    sort: [],
    group: NO_GROUPS,
    columns: fields.map((_, column) => viewColumn(wholeColumn(column))),
    rowHeight: 'short',
    top: { row: 0, offset: 0 },
    left: 0,
    selection: undefined,
  };
}

/** The columns that are not hidden, from left to right. */
export function shownColumns(columns: readonly ViewColumn[]): ViewColumn[] {
  const shown = columns.filter((column) => !column.hidden);
  return [...shown.filter((column) => column.pinned), ...shown.filter((column) => !column.pinned)];
}
