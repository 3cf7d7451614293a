// How far the view's query has got.

import type { ZoneHint } from '../../../src/compute/expression/zone-hint.ts';
import type { QueryReport } from '../../../src/compute/filter/prune/report.ts';
import type { Failure } from '../../../src/errors.ts';
import type { FilterFault } from '../../../src/parallel/tasks/query.ts';

export interface FindStatus {
  /** `invalid` never started; `stopped` was cancelled, and `failed` met an error. */
  readonly phase: 'running' | 'done' | 'stopped' | 'failed' | 'invalid';
  /** The matches so far. */
  readonly count: number;
  /** Of the file's rows, those that have been tested or skipped. */
  readonly share: number;
  readonly report: QueryReport;
  readonly fault?: FilterFault;
  readonly error?: Failure;
  readonly hint?: ZoneHint;
}

/** While `reading`, the rows are still in their former order. While `ordering`, the first are in their last. */
export type SortPhase = 'reading' | 'ordering' | 'done' | 'truncated';

export interface QueryStatus {
  readonly find?: FindStatus;
  readonly sort?: SortPhase;
}
