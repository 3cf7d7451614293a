// What a view shows, as plain JSON.

import type { Field } from 'apache-arrow';
import { pathField } from '../../src/paths/field.ts';
import { pathText } from '../../src/paths/text.ts';
import type { ColumnPath } from '../../src/table/path.ts';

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

export interface ViewState {
  /** The SQL predicate that was last applied. */
  readonly filter: string;
  /** Text that some text column must hold. */
  readonly search: string;
  readonly sort: readonly ViewSortKey[];
  /** In the user's order. Pinned columns keep their place here, to return to it. */
  readonly columns: readonly ViewColumn[];
  readonly rowHeight: RowHeight;
  readonly top: RowPosition;
  /** Pixels scrolled sideways. */
  readonly left: number;
  readonly selection: Selection | undefined;
}

export const idOf = ({ column, steps }: ColumnPath): string =>
  `${column}${steps.length > 0 ? JSON.stringify(steps) : ''}`;

export const viewColumn = (source: ColumnPath): ViewColumn => ({ id: idOf(source), source });

export const wholeColumn = (column: number): ColumnPath => ({ column, steps: [] });

const pathFields = new WeakMap<ColumnPath, { readonly top: Field; readonly field: Field }>();

/** The name and type of a column's values. It is the same object each time, so that nothing is drawn again. */
export function fieldOf(fields: readonly Field[], source: ColumnPath): Field {
  const top = fields[source.column];
  if (source.steps.length === 0) return top;
  const known = pathFields.get(source);
  if (known?.top === top) return known.field;
  const field = pathField(fields, source).clone({ name: pathText(fields, source) });
  pathFields.set(source, { top, field });
  return field;
}

/** Equal for views that show the same rows in the same order, and empty for the whole file. */
export function queryKeyOf({ filter, search, sort }: ViewState): string {
  return filter || search || sort.length > 0 ? JSON.stringify([filter, search, sort]) : '';
}

export function initialView(fields: readonly Field[]): ViewState {
  return {
    filter: '',
    search: '',
    sort: [],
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
