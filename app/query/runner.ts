import type { OpenFile } from '../file/store.ts';
import { reportFailure } from '../jobs/jobs.ts';
import { runSort } from '../sort/sorting.ts';
import { allRows, showRows, useRows } from '../view/rows.ts';
import { queryKeyOf, type ViewState } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { Finding } from './finding.ts';
import type { PickedRows } from './picked-rows.ts';
import { type SortStatus, useQueryStatus } from './status.ts';

/** Gives the grid the rows that answer a view's filter, search and sort. A new question drops the work on the last. */
export class QueryRunner {
  readonly #file: OpenFile;
  #key = '';
  #finding: Finding | undefined;
  #sortPhase: SortStatus['phase'] | undefined;
  #findLife = new AbortController();
  #sortLife = new AbortController();

  constructor(file: OpenFile) {
    this.#file = file;
  }

  /** Finds the view's rows, then sorts them. */
  find(view: ViewState): void {
    const { filter, search } = view;
    this.#findLife.abort();
    this.#findLife = new AbortController();
    const signal = this.#within(this.#findLife);
    const showUnsorted = (): void => this.#show(this.#unsorted());
    this.#finding = filter || search ? new Finding(this.#file, { filter, search }, signal, showUnsorted) : undefined;
    this.#startSort(view);
    showUnsorted();
  }

  /** Puts the same rows in the view's order. They stay in the former until the first are ready. */
  reorder(view: ViewState): void {
    this.#startSort(view);
    this.#show(view.sort.length > 0 ? useRows.getState() : this.#unsorted());
  }

  stop(): void {
    this.#findLife.abort();
    this.#sortLife.abort();
    this.#finding = undefined;
    useQueryStatus.setState({}, true);
  }

  #within({ signal }: AbortController): AbortSignal {
    return AbortSignal.any([signal, this.#file.connection.signal]);
  }

  #unsorted(): PickedRows {
    return this.#finding?.rows ?? allRows(this.#file);
  }

  #startSort(view: ViewState): void {
    this.#key = queryKeyOf(view);
    this.#sortLife.abort();
    this.#sortLife = new AbortController();
    this.#sortPhase = view.sort.length > 0 ? 'reading' : undefined;
    if (this.#sortPhase) void this.#sort(view.sort, this.#within(this.#sortLife));
  }

  async #sort(sort: ViewState['sort'], signal: AbortSignal): Promise<void> {
    const show = (rows: PickedRows, phase: SortStatus['phase']): void => {
      this.#sortPhase = phase;
      this.#show(rows);
    };
    try {
      await this.#finding?.ended;
      signal.throwIfAborted();
      if (this.#finding?.matches.count === 0) show(this.#unsorted(), 'done');
      else await runSort(this.#file, { sort, matches: this.#finding?.matches, signal, show });
    } catch (error) {
      if (signal.aborted) return;
      reportFailure(error);
      // The headers must not claim an order that the rows lack.
      useView.setState({ sort: [] });
    }
  }

  #show({ count, originalRow, viewRow, cells }: PickedRows): void {
    const find = this.#finding?.status;
    const phase = this.#sortPhase;
    useQueryStatus.setState({ find, sort: phase && { phase } });
    const isComplete = find?.phase !== 'running' && phase !== 'reading' && phase !== 'ordering';
    const matches = find?.phase === 'done' ? this.#finding?.matches : undefined;
    const queryKey = this.#key;
    showRows(queryKey ? { count, originalRow, viewRow, cells, queryKey, isComplete, matches } : allRows(this.#file));
  }
}
