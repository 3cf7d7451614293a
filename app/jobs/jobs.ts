// Long work that the user can watch and cancel.

import { create } from 'zustand';
import { messageOf } from '../file/message.ts';
import { showNotice } from '../notices/notices.ts';

export interface Job {
  readonly id: number;
  /** Such as "Sorting". */
  readonly label: string;
  /** From 0 to 1, if it is known. */
  readonly share?: number;
  cancel(): void;
}

export interface JobContext {
  readonly signal: AbortSignal;
  report(share: number): void;
}

export const useJobs = create<{ readonly jobs: readonly Job[] }>(() => ({ jobs: [] }));

/** Progress is drawn no more often than this. */
const REPORT_MILLIS = 100;

let lastId = 0;

const changeJobs = (change: (jobs: readonly Job[]) => Job[]): void =>
  useJobs.setState(({ jobs }) => ({ jobs: change(jobs) }));

/** Lists `work` in the status bar while it runs. It ends when the user cancels it or `outer` aborts. */
export async function runJob<T>(label: string, outer: AbortSignal, work: (job: JobContext) => Promise<T>): Promise<T> {
  const id = ++lastId;
  const controller = new AbortController();
  const signal = AbortSignal.any([outer, controller.signal]);
  const remove = (): void => changeJobs((jobs) => jobs.filter((job) => job.id !== id));
  let reportedAt = 0;
  function report(share: number): void {
    if (performance.now() - reportedAt < REPORT_MILLIS) return;
    reportedAt = performance.now();
    changeJobs((jobs) => jobs.map((job) => (job.id === id ? { ...job, share } : job)));
  }

  signal.throwIfAborted();
  signal.addEventListener('abort', remove);
  changeJobs((jobs) => [...jobs, { id, label, cancel: () => controller.abort() }]);
  try {
    return await work({ signal, report });
  } finally {
    remove();
    signal.removeEventListener('abort', remove);
    // Stops the other parts of a job that has failed in one.
    controller.abort();
  }
}

export const isCancel = (error: unknown): boolean => error instanceof Error && error.name === 'AbortError';

/** Tells the user why a job failed, unless it was cancelled. */
export function reportFailure(error: unknown): void {
  if (!isCancel(error)) showNotice({ tone: 'error', message: messageOf(error) });
}
