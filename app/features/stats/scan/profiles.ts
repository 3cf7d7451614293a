import { createStore, type StoreApi } from 'zustand';
import type { ColumnProfile } from '../../../../src/compute/stats/profile.ts';
import { isCancel, messageOf } from '../../../../src/errors.ts';
import { pathsPerPass, profileOnPool } from '../../../../src/parallel/profile.ts';
import { pathField } from '../../../../src/paths/field.ts';
import { type ColumnPath, idOf } from '../../../../src/table/path.ts';
import { quantityText } from '../../../../src/values/number-text.ts';
import { gridAtRest, until } from '../../../tab/activity.ts';
import { confirmCost } from '../../../tab/cost.ts';
import { countedExtent } from '../../../tab/extent.ts';
import { type JobContext, runJob } from '../../../tab/jobs.ts';
import { retriesOf, tryAgain } from '../../../tab/retry.ts';
import { isRemote } from '../../../tab/source.ts';
import type { Tab } from '../../../tab/tab.ts';
import { visibleColumns } from '../../../tab/viewport/column-layout.ts';
import { currentGeometry } from '../../../tab/viewport/geometry.ts';
import { explainedProfile } from './explained-profile.ts';
import { isFinished, type Known, nextPass, type Pass, scansUnasked } from './plan.ts';

interface ProfilesState {
  /** By the id of the path. */
  readonly known: ReadonlyMap<string, Known>;
  /** The file is large, or the user has cancelled. Nothing is scanned until they ask. */
  readonly isPaused: boolean;
}

/** The columns to the right of the screen that are profiled ahead, where reading is free. */
const COLUMNS_AHEAD = 16;

/** The statistics of one tab's table. It profiles the paths that are watched, one pass at a time. */
export class Profiles {
  readonly store: StoreApi<ProfilesState>;
  readonly #tab: Tab;
  readonly #looksAhead: boolean;
  readonly #watchers = new Set<{ readonly path: ColumnPath }>();
  readonly #askedFooters = new Set<string>();
  #running?: { readonly pass: Pass; readonly controller: AbortController };
  #isWaking = false;

  constructor(tab: Tab) {
    const isSmall = scansUnasked(tab.size, isRemote(tab.source));
    this.#tab = tab;
    this.#looksAhead = isSmall && !isRemote(tab.source);
    this.store = createStore<ProfilesState>(() => ({ known: new Map(), isPaused: !isSmall }));
    tab.rows.subscribe((now, before) => now.matches !== before.matches && this.#forgetMatching());
    tab.extent.subscribe((now, before) => now.isCounted !== before.isCounted && this.#wake());
    retriesOf(tab).subscribe(() => this.#forgetErrors());
    tab.activity.subscribe(({ isShown }) => isShown || this.#running?.controller.abort());
  }

  /** Returns the function that stops watching. */
  watch(path: ColumnPath): () => void {
    const watcher = { path };
    this.#watchers.add(watcher);
    void this.#wake();
    return () => this.#watchers.delete(watcher);
  }

  /** Ends a pause, and tries again what has failed. */
  readonly scan = (): void => {
    this.store.setState({ isPaused: false });
    tryAgain(this.#tab);
  };

  #forgetErrors(): void {
    for (const [id, { error }] of this.store.getState().known) if (error) this.#askedFooters.delete(id);
    this.#changeAll((known) => ({ ...known, error: undefined }));
    void this.#wake();
  }

  async #wake(): Promise<void> {
    if (this.#isWaking) return;
    this.#isWaking = true;
    // Columns come on screen in a group, and should share a pass.
    await new Promise((resolve) => setTimeout(resolve));
    await gridAtRest(this.#tab);
    this.#isWaking = false;
    if (this.#tab.signal.aborted || !this.#tab.activity.getState().isShown) return;

    const watched = new Map([...this.#watchers].map(({ path }) => [idOf(path), path]));
    const { known, isPaused } = this.store.getState();
    if (isPaused) return this.#readFooters(watched);
    const { numRows, isCounted } = this.#tab.extent.getState();
    const pass = nextPass(known, {
      watched: [...watched.values()],
      nearby: this.#looksAhead && !this.#running ? columnsAhead(this.#tab) : [],
      isFiltered: !!this.#tab.rows.getState().matches,
      mostPaths: pathsPerPass(this.#tab.table, isCounted ? numRows : Infinity),
    });
    if (!pass) return;
    if (!this.#running) return this.#run(pass);
    if (!this.#running.pass.paths.some((path) => watched.has(idOf(path)))) this.#running.controller.abort();
  }

  async #run(pass: Pass): Promise<void> {
    const { paths, of } = pass;
    const controller = new AbortController();
    const signal = AbortSignal.any([controller.signal, this.#tab.signal]);
    const matches = of === 'matching' ? this.#tab.rows.getState().matches : undefined;
    const against = matches && paths.map((path) => this.store.getState().known.get(idOf(path))?.whole);
    const show = (profiles: readonly ColumnProfile[]): void => {
      if (!signal.aborted)
        this.#change(paths, (i) => ({ [of]: this.#explained(paths[i], profiles[i]), isSuspect: false }));
    };
    this.#running = { pass, controller };
    try {
      const extent = await countedExtent(this.#tab);
      await confirmCost(this.#tab, 'Charting', paths);
      const label = `Charting ${quantityText(paths.length, 'column')}`;
      const profile = (job: JobContext): Promise<ColumnProfile[]> =>
        profileOnPool(
          this.#tab.table,
          { ...extent, matches },
          { paths, against },
          { ...job, onEarly: show, giveWay: () => giveWay(this.#tab, job.signal) },
        );
      const profiles = await runJob(this.#tab, label, signal, profile);
      await gridAtRest(this.#tab, signal);
      show(profiles);
    } catch (error) {
      this.#change(paths, () => ({ [of]: undefined }));
      if (signal.aborted) return;
      if (isCancel(error)) this.store.setState({ isPaused: true });
      else this.#change(paths, () => (paths.length > 1 ? { isSuspect: true } : { error: messageOf(error) }));
    } finally {
      this.#running = undefined;
      void this.#wake();
    }
  }

  #readFooters(watched: ReadonlyMap<string, ColumnPath>): void {
    if (!this.#tab.extent.getState().isCounted) return;
    for (const [id, path] of watched) {
      if (this.#askedFooters.has(id) || isFinished(this.store.getState().known.get(id)?.whole)) continue;
      this.#askedFooters.add(id);
      this.#tab.table.ask('stats.footer', path).then(
        (footer) => this.#change([path], () => ({ footer: this.#explained(path, footer) })),
        (error) => this.#change([path], () => ({ error: messageOf(error) })),
      );
    }
  }

  #explained(path: ColumnPath, profile: ColumnProfile): ColumnProfile {
    return explainedProfile(pathField(this.#tab.fields, path), profile);
  }

  #forgetMatching(): void {
    if (this.#running?.pass.of === 'matching') this.#running.controller.abort();
    this.#changeAll((known) => (known.matching ? { ...known, matching: undefined } : known));
    void this.#wake();
  }

  #change(paths: readonly ColumnPath[], changeAt: (index: number) => Known): void {
    const known = new Map(this.store.getState().known);
    for (const [i, id] of paths.map(idOf).entries()) known.set(id, { ...known.get(id), ...changeAt(i) });
    this.store.setState({ known });
  }

  #changeAll(change: (known: Known) => Known): void {
    this.store.setState(({ known }) => ({ known: new Map([...known].map(([id, entry]) => [id, change(entry)])) }));
  }
}

function columnsAhead(tab: Tab): ColumnPath[] {
  const { layout, left } = currentGeometry(tab);
  const { end } = visibleColumns(layout, left);
  return layout.columns.slice(end, end + COLUMNS_AHEAD).map(({ column }) => column.source);
}

/** Resolves when neither the grid nor another job, such as a filter, needs the processor. */
async function giveWay(tab: Tab, signal: AbortSignal): Promise<void> {
  await until(tab.jobs, ({ jobs }) => jobs.length <= 1, signal);
  await gridAtRest(tab, signal);
}
