import { create } from 'zustand';
import { CellStore } from '../cells/cell-store.ts';
import type { Connection } from '../worker/client.ts';

/** The rows that the grid shows, numbered from 0 in the order shown. */
export interface ViewRows {
  readonly count: number;
  /** The number that a row of the view has in the file. */
  originalRow(row: number): number;
  readonly cells: CellStore;
}

export const useRows = create<ViewRows>(() => ({
  count: 0,
  originalRow: (row) => row,
  cells: new CellStore([], () => Promise.resolve()),
}));

/** Replaces the grid's rows, and drops what was being read for the former ones. */
export function showRows(rows: ViewRows): void {
  useRows.getState().cells.close();
  useRows.setState(rows);
}

/** Every row of a file, in the file's order. */
export function allRows({ schema, numRows, readChunks }: Connection): ViewRows {
  return { count: numRows, originalRow: (row) => row, cells: new CellStore(schema.fields, readChunks) };
}
