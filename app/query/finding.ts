import type { MatchSet } from '../../src/query/matches/match-set.ts';
import type { Query } from '../../src/query/plan.ts';
import type { CellStore } from '../cells/cell-store.ts';
import { confirmCost } from '../file/cost.ts';
import { countedExtent } from '../file/extent.ts';
import { messageOf } from '../file/message.ts';
import type { OpenFile } from '../file/store.ts';
import { isCancel, runJob } from '../jobs/jobs.ts';
import { splitRows } from '../jobs/parts.ts';
import { wholeColumn } from '../view/state.ts';
import { Gathering } from './gathering.ts';
import { matchedRows, type PickedRows, pickedCells } from './picked-rows.ts';
import type { FindStatus } from './status.ts';

/** More parts than workers, so that none idles while another has a slow one. */
const PARTS_PER_WORKER = 4;
/** Once there is a screenful of matches, more are shown no more often than this. */
const SHOW_MILLIS = 100;
const SCREENFUL = 60;

type Ending = Pick<FindStatus, 'phase' | 'fault' | 'error'>;

/** One run of a filter and a search over the pool. `onChange` is not called once `outer` has aborted. */
export class Finding {
  /** Resolves when no more will be found, for whatever reason. */
  readonly ended: Promise<void>;
  readonly #gathering = new Gathering();
  readonly #cells: CellStore;
  readonly #onChange: () => void;
  #ending: Ending | undefined;
  #shown = { at: 0, count: 0 };

  constructor(file: OpenFile, query: Query, outer: AbortSignal, onChange: () => void) {
    this.#cells = pickedCells(file, (start, end) => this.matches.select(start, end));
    this.#onChange = () => outer.aborted || onChange();
    this.ended = this.#run(file, query, outer)
      .catch((error): Ending => {
        return isCancel(error) ? { phase: 'stopped' } : { phase: 'failed', error: messageOf(error) };
      })
      .then((ending) => {
        this.#ending = ending;
        this.#onChange();
      });
  }

  /** Those found so far. */
  get matches(): MatchSet {
    return this.#gathering.matches;
  }

  get rows(): PickedRows {
    return matchedRows(this.matches, this.#cells);
  }

  get status(): FindStatus {
    const { report, share, settledShare } = this.#gathering;
    const { count } = this.matches;
    return this.#ending
      ? { ...this.#ending, count, report, share: settledShare }
      : { phase: 'running', count, report, share };
  }

  async #run(file: OpenFile, query: Query, outer: AbortSignal): Promise<Ending> {
    const { connection } = file;
    const { columns, fault } = await connection.ask('query.check', query, { signal: outer });
    if (fault) return { phase: 'invalid', fault };
    const label = query.filter ? 'Filtering' : 'Searching';
    const extent = await countedExtent(file);
    outer.throwIfAborted();
    await confirmCost(file, label, columns.map(wholeColumn), outer);
    const parts = splitRows(extent, PARTS_PER_WORKER * connection.poolSize);
    this.#gathering.expect(parts);
    await runJob(label, outer, ({ signal, report }) =>
      Promise.all(
        parts.map((rows, index) =>
          connection.queue(
            'query.find',
            { query, rows },
            {
              signal,
              onEvent: (found) => {
                if (signal.aborted) return;
                this.#gathering.take(index, found);
                report(this.#gathering.share);
                this.#showIfDue();
              },
            },
          ),
        ),
      ),
    );
    return { phase: 'done' };
  }

  #showIfDue(): void {
    const { at, count } = this.#shown;
    const fillsScreen = count < SCREENFUL && this.matches.count > count;
    if (!fillsScreen && performance.now() - at < SHOW_MILLIS) return;
    this.#shown = { at: performance.now(), count: this.matches.count };
    this.#onChange();
  }
}
