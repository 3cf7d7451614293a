// How far the view's query has got.

import { create } from 'zustand';
import type { QueryReport } from '../../src/query/prune/report.ts';
import type { FilterFault } from '../worker/tasks/query.ts';

export interface FindStatus {
  /** `invalid` never started; `stopped` was cancelled, and `failed` met an error. */
  readonly phase: 'running' | 'done' | 'stopped' | 'failed' | 'invalid';
  /** The matches so far. */
  readonly count: number;
  /** Of the file's rows, those that have been tested or skipped. */
  readonly share: number;
  readonly report: QueryReport;
  readonly fault?: FilterFault;
  readonly error?: string;
}

export interface SortStatus {
  /** While `reading`, the rows are still in their former order. While `ordering`, the first are in their last. */
  readonly phase: 'reading' | 'ordering' | 'done' | 'truncated';
}

interface QueryStatus {
  readonly find?: FindStatus;
  readonly sort?: SortStatus;
}

export const useQueryStatus = create<QueryStatus>(() => ({}));
