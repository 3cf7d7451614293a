import type { Data } from 'apache-arrow';
import { gather } from './gather.ts';
import { runsOf } from './runs.ts';

/**
 * A compact copy of `rows` of `data`, in that order, with offset 0. Row -1 gives a null.
 * A dictionary column shares its dictionary with the copy.
 */
export function take(data: Data, rows: Int32Array): Data {
  return gather([{ data, runs: runsOf(rows, data.length) }]);
}
