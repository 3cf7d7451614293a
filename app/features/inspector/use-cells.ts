import type { Field } from 'apache-arrow';
import { messageOf } from '../../../src/errors.ts';
import { listField } from '../../../src/paths/field.ts';
import { type ColumnPath, hasAnyStep } from '../../../src/table/path.ts';
import { explain } from '../../../src/values/meaning/explain.ts';
import { valueAt } from '../../../src/values/read.ts';
import type { Value } from '../../../src/values/value.ts';
import { loadVariantValues } from '../../../src/variant/load-values.ts';
import { useTab } from '../../tab/context.ts';
import { useRetries } from '../../tab/retry.ts';
import type { Tab } from '../../tab/tab.ts';
import { fieldOf } from '../../tab/view/state.ts';
import { useAnswer } from '../../ui/use-answer.ts';

export interface CellPlace {
  /** Of its column, which may be a path into one of the table's. */
  readonly source: ColumnPath;
  /** In the file. */
  readonly row: number;
}

export type Cell = CellPlace & { readonly field: Field } & ({ value: Value } | { error: string });

interface Cells {
  /** The last that arrived. They stay while the next are loading, so that nothing flickers. */
  cells: readonly Cell[];
  loading: boolean;
}

/** A path with `[*]` gives a list of its values. */
export const cellField = ({ source, field }: Pick<Cell, 'source' | 'field'>): Field =>
  hasAnyStep(source) ? listField(field) : field;

async function readCell({ table, fields }: Tab, { source, row }: CellPlace, signal: AbortSignal): Promise<Cell> {
  const place = { source, row, field: fieldOf(fields, source) };
  try {
    const [data] = await Promise.all([
      table.ask('cells.readValue', { source, row }, { signal }),
      loadVariantValues(fields),
    ]);
    const field = cellField(place);
    return { ...place, value: explain(field, valueAt(field, data, 0)) };
  } catch (error) {
    return { ...place, error: messageOf(error) };
  }
}

/** Loads cells of a row; `columns` must keep its identity between renders. A stale request is cancelled. */
export function useCells(row: number, columns: readonly ColumnPath[]): Cells {
  const tab = useTab();
  const retries = useRetries();
  // biome-ignore lint/correctness/useExhaustiveDependencies: each "Try again" reads them anew.
  const { latest, isPending } = useAnswer(
    (signal) => Promise.all(columns.map((source) => readCell(tab, { source, row }, signal))),
    [tab, row, columns, retries],
  );
  return { cells: latest.value ?? [], loading: isPending };
}
