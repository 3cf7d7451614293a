// What a view shows, as plain JSON.

import type { Field } from 'apache-arrow';

/** Where a grid column's values come from. */
export interface ColumnSource {
  /** Of a top-level field. Names may repeat, so they cannot serve. */
  readonly position: number;
}

export interface ViewColumn {
  /** The same for the same source, whatever the column's place in the view. */
  readonly id: string;
  readonly source: ColumnSource;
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

export interface ViewState {
  /** In the user's order. Pinned columns keep their place here, to return to it. */
  readonly columns: readonly ViewColumn[];
  readonly rowHeight: RowHeight;
  readonly top: RowPosition;
  /** Pixels scrolled sideways. */
  readonly left: number;
  readonly selection: Selection | undefined;
}

export const idOf = (source: ColumnSource): string => String(source.position);

/** The name and type of a column's values. */
export const fieldOf = (fields: readonly Field[], source: ColumnSource): Field => fields[source.position];

export function initialView(fields: readonly Field[]): ViewState {
  return {
    columns: fields.map((_, position) => ({ id: idOf({ position }), source: { position } })),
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
