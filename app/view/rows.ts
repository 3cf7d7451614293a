import { create } from 'zustand';
import type { MatchSet } from '../../src/query/matches/match-set.ts';
import { CellStore } from '../cells/cell-store.ts';
import { useExtent } from '../file/extent.ts';
import type { OpenFile } from '../file/store.ts';

/** The rows that the grid shows, numbered from 0 in the order shown. */
export interface ViewRows {
  readonly count: number;
  /** Of the filter, search and sort that they answer. It is empty for all the file's rows in the file's order. */
  readonly queryKey: string;
  /** False while more may be found, or their order may change. */
  readonly isComplete: boolean;
  /**
   * All the file's rows that pass the filter and the search, once all are known; `blocksWithin` posts a part of them.
   * It is the same object for any sort. Undefined without a filter or a search, and if they failed or were cancelled.
   */
  readonly matches?: MatchSet;
  /** The number that a row of the view has in the file. */
  originalRow(row: number): number;
  /** The other way, if the view has that row. */
  viewRow(original: number): number | undefined;
  readonly cells: CellStore;
}

function wholeExtent(): Pick<ViewRows, 'count' | 'isComplete' | 'viewRow'> {
  const { numRows, isCounted } = useExtent.getState();
  return { count: numRows, isComplete: isCounted, viewRow: (row) => (row < numRows ? row : undefined) };
}

export const useRows = create<ViewRows>(() => ({
  ...wholeExtent(),
  queryKey: '',
  originalRow: (row) => row,
  cells: new CellStore([], () => Promise.resolve()),
}));

useExtent.subscribe(() => {
  if (useRows.getState().queryKey === '') useRows.setState(wholeExtent());
});

/** Replaces the grid's rows, and drops what was being read for the former ones. */
export function showRows(rows: ViewRows): void {
  const { cells } = useRows.getState();
  if (cells !== rows.cells) cells.close();
  useRows.setState(rows, true);
}

export function allCells({ fields, connection }: OpenFile): CellStore {
  return new CellStore(fields, (source, request, onEvent, signal) =>
    connection.ask('cells.readChunks', { source, request }, { signal, onEvent }),
  );
}

/** Every row of a file, in the file's order. */
export function allRows(file: OpenFile, cells = allCells(file)): ViewRows {
  return { ...wholeExtent(), queryKey: '', originalRow: (row) => row, cells };
}
