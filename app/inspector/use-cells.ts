import type { Data, Field } from 'apache-arrow';
import { useEffect, useMemo, useState } from 'react';
import type { ColumnPath } from '../../src/table/path.ts';
import { valueAt } from '../../src/values/read.ts';
import type { Value } from '../../src/values/value.ts';
import { loadVariantValues } from '../../src/values/variants.ts';
import { hasManyValues, listField } from '../cells/list-field.ts';
import { messageOf } from '../file/message.ts';
import { fieldOf } from '../view/state.ts';

type LoadedCell = { data: Data } | { error: string };

/** Reads whole values of one row, each as an array of one row. */
export type LoadCells = (row: number, columns: ColumnPath[], signal: AbortSignal) => Promise<LoadedCell[]>;

interface CellPlace {
  readonly source: ColumnPath;
  readonly field: Field;
  readonly row: number;
}

export type Cell = CellPlace & ({ value: Value } | { error: string });

interface Cells {
  /** The last that arrived. They stay while the next are loading, so that nothing flickers. */
  cells: readonly Cell[];
  loading: boolean;
}

/** A path with `[*]` gives a list of its values. */
export const cellField = ({ source, field }: Omit<CellPlace, 'row'>): Field =>
  hasManyValues(source) ? listField(field) : field;

function cellOf(place: CellPlace, loaded: LoadedCell): Cell {
  try {
    return { ...place, ...('error' in loaded ? loaded : { value: valueAt(cellField(place), loaded.data, 0) }) };
  } catch (error) {
    return { ...place, error: messageOf(error) };
  }
}

/** Loads cells of a row; `columns` must keep its identity between renders. A stale request is cancelled. */
export function useCells(fields: readonly Field[], row: number, columns: ColumnPath[], loadCells: LoadCells): Cells {
  const request = useMemo(() => ({ fields, row, columns, loadCells }), [fields, row, columns, loadCells]);
  const [answer, setAnswer] = useState<{ request: unknown; cells: Cell[] }>();

  useEffect(() => {
    const { fields, row, columns, loadCells } = request;
    const controller = new AbortController();
    Promise.all([loadCells(row, columns, controller.signal), loadVariantValues(fields)])
      .then(([loaded]) => loaded)
      .catch((error) => columns.map(() => ({ error: messageOf(error) })))
      .then((loaded) => {
        if (controller.signal.aborted) return;
        const cells = columns.map((source, at) => cellOf({ source, field: fieldOf(fields, source), row }, loaded[at]));
        setAnswer({ request, cells });
      });
    return () => controller.abort();
  }, [request]);

  return { cells: answer?.cells ?? [], loading: answer?.request !== request };
}
