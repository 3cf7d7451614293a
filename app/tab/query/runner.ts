import { reportFailure } from '../jobs.ts';
import { allRows, showRows } from '../rows.ts';
import type { Tab } from '../tab.ts';
import { queryKeyOf, rowsKeyOf, type ViewState } from '../view/state.ts';
import { FilterJob } from './filter-job.ts';
import type { PickedRows } from './picked-rows.ts';
import { runSort } from './sort-job.ts';
import type { SortPhase } from './status.ts';

interface Sorted {
  readonly key: string;
  readonly sort: ViewState['sort'];
  readonly rows: PickedRows;
  readonly phase: SortPhase;
}

/** Gives the grid the rows that answer a view's filter, search and sort. A new question drops the work on the last. */
export class QueryRunner {
  readonly #tab: Tab;
  #key = '';
  #filterJob: FilterJob | undefined;
  #sortPhase: SortPhase | undefined;
  /** The rows that stay until the next are complete. */
  #held: PickedRows | undefined;
  /** The last order of these rows that was finished. A cancel goes back to it. */
  #sorted: Sorted | undefined;
  #findLife = new AbortController();
  #sortLife = new AbortController();

  constructor(tab: Tab) {
    this.#tab = tab;
  }

  /** Finds the view's rows, then sorts them. */
  find(view: ViewState): void {
    this.#held = undefined;
    this.#find(view);
  }

  /** The same for a view in which only the marks have changed. The user is at work in the rows, so they stay meanwhile. */
  remark(view: ViewState): void {
    this.#held = this.#tab.rows.getState();
    this.#find(view, this.#filterJob);
  }

  #find(view: ViewState, former?: FilterJob): void {
    this.#findLife.abort();
    this.#findLife = new AbortController();
    this.#sorted = undefined;
    const signal = this.#within(this.#findLife);
    const showUnsorted = (): void => this.#show(this.#unsorted());
    this.#filterJob = rowsKeyOf(view) ? new FilterJob(this.#tab, view, signal, showUnsorted, former) : undefined;
    this.#startSort(view);
    showUnsorted();
  }

  /** Puts the same rows in the view's order. They stay in the former until the first are ready. */
  reorder(view: ViewState): void {
    if (view.sort.length === 0) this.#sorted = undefined;
    const known = this.#sorted?.key === queryKeyOf(view) ? this.#sorted : undefined;
    this.#startSort(view, known);
    this.#show(known?.rows ?? (view.sort.length > 0 ? this.#tab.rows.getState() : this.#unsorted()));
  }

  #within({ signal }: AbortController): AbortSignal {
    return AbortSignal.any([signal, this.#tab.signal]);
  }

  #unsorted(): PickedRows {
    return this.#filterJob?.rows ?? allRows(this.#tab, this.#tab.extent.getState());
  }

  #startSort(view: ViewState, known?: Sorted): void {
    this.#key = queryKeyOf(view);
    this.#sortLife.abort();
    this.#sortLife = new AbortController();
    this.#sortPhase = known?.phase ?? (view.sort.length > 0 ? 'reading' : undefined);
    if (this.#sortPhase === 'reading') void this.#sort(view.sort, this.#within(this.#sortLife));
  }

  async #sort(sort: ViewState['sort'], signal: AbortSignal): Promise<void> {
    const show = (rows: PickedRows, phase: SortPhase): void => {
      this.#sortPhase = phase;
      if (phase !== 'ordering') this.#sorted = { key: this.#key, sort, rows, phase };
      this.#show(rows);
    };
    try {
      await this.#filterJob?.ended;
      signal.throwIfAborted();
      if (this.#filterJob?.matches.count === 0) show(this.#unsorted(), 'done');
      else await runSort(this.#tab, { sort, matches: this.#filterJob?.matches, signal, show });
    } catch (error) {
      if (signal.aborted) return;
      reportFailure(this.#tab, error);
      // The headers must not claim an order that the rows lack.
      this.#tab.view.setState({ sort: this.#sorted?.sort ?? [] });
    }
  }

  #show(rows: PickedRows): void {
    const find = this.#filterJob?.status;
    const sort = this.#sortPhase;
    this.#tab.query.setState({ find, sort });
    const isComplete = find?.phase !== 'running' && sort !== 'reading' && sort !== 'ordering';
    if (isComplete) this.#held = undefined;
    const { count, originalRow, viewRow, cells } = this.#held ?? rows;
    const matches = find?.phase === 'done' && !this.#held ? this.#filterJob?.matches : undefined;
    const queryKey = this.#key;
    showRows(
      this.#tab,
      queryKey
        ? { count, originalRow, viewRow, cells, queryKey, isComplete, matches }
        : allRows(this.#tab, this.#tab.extent.getState()),
    );
  }
}
