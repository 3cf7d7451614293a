import type { Field } from 'apache-arrow';
import { type Scan, startScan } from '../dataset/scan.ts';
import { matchesOf } from '../parallel/counted-table.ts';
import { withTable } from './input/table.ts';
import { scanOptions, type ViewSwitches } from './switches.ts';

export interface OpenView extends Scan {
  /** How many rows are to come, if that is known. */
  readonly total?: number;
  /** Whether the rows are the records of a folder of JSON, with its partitions beside them. */
  readonly mergesRecords: boolean;
  /** Whether there are other cores, and enough rows to make them worth a thread. */
  readonly sharesWork: boolean;
}

interface ViewNeeds {
  /** Picks columns, in place of `--select`. */
  readonly columnsOf?: (fields: readonly Field[]) => number[][];
  /** Says that the last row matters more than the first. */
  readonly isEager?: boolean;
}

/** Lends `work` the rows that the switches ask for. */
export function withView<T>(
  paths: readonly string[],
  switches: ViewSwitches,
  work: (view: OpenView) => Promise<T>,
  { columnsOf, isEager }: ViewNeeds = {},
): Promise<T> {
  const options = scanOptions(switches);
  const { filter, sort, sample, limit = Infinity } = options;
  const firstRows = filter || sort || sample ? Infinity : limit;
  return withTable(
    paths,
    switches,
    async (input) => {
      const { table } = input;
      // The pool uses every core, but gives no match before it has them all.
      const matches = sort || sample || (isEager && limit === Infinity) ? await matchesOf(input, filter) : undefined;
      const view = await startScan(table, { ...options, columns: columnsOf?.(table.schema.fields) }, { matches });
      const total =
        filter && !matches ? undefined : Math.min(matches?.count ?? table.numRows, sample?.rows ?? Infinity, limit);
      const mergesRecords = !!table.reading && !options.select && !columnsOf;
      return work({ ...view, total, mergesRecords, sharesWork: input.pooled.poolSize > 1 });
    },
    firstRows,
  );
}
