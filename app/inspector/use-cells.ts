import type { Data, Field } from 'apache-arrow';
import { useEffect, useMemo, useState } from 'react';
import { valueAt } from '../../src/values/read.ts';
import type { Value } from '../../src/values/value.ts';
import { messageOf } from '../file/message.ts';

type LoadedCell = { data: Data } | { error: string };

/** Reads whole values of one row, each as an array of one row. */
export type LoadCells = (row: number, columns: number[], signal: AbortSignal) => Promise<LoadedCell[]>;

export type Cell = { readonly field: Field; readonly row: number } & ({ value: Value } | { error: string });

interface Cells {
  /** The last that arrived. They stay while the next are loading, so that nothing flickers. */
  cells: readonly Cell[];
  loading: boolean;
}

function cellOf(field: Field, row: number, loaded: LoadedCell): Cell {
  try {
    return { field, row, ...('error' in loaded ? loaded : { value: valueAt(field, loaded.data, 0) }) };
  } catch (error) {
    return { field, row, error: messageOf(error) };
  }
}

/** Loads cells of a row; `columns` must keep its identity between renders. A stale request is cancelled. */
export function useCells(fields: readonly Field[], row: number, columns: number[], loadCells: LoadCells): Cells {
  const request = useMemo(() => ({ fields, row, columns, loadCells }), [fields, row, columns, loadCells]);
  const [answer, setAnswer] = useState<{ request: unknown; cells: Cell[] }>();

  useEffect(() => {
    const { fields, row, columns, loadCells } = request;
    const controller = new AbortController();
    loadCells(row, columns, controller.signal)
      .catch((error) => columns.map(() => ({ error: messageOf(error) })))
      .then((loaded) => {
        if (controller.signal.aborted) return;
        setAnswer({ request, cells: columns.map((column, at) => cellOf(fields[column], row, loaded[at])) });
      });
    return () => controller.abort();
  }, [request]);

  return { cells: answer?.cells ?? [], loading: answer?.request !== request };
}
