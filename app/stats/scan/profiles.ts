import { createStore, type StoreApi } from 'zustand';
import type { ColumnProfile } from '../../../src/stats/profile.ts';
import { pathsPerPass } from '../../../src/stats/scan.ts';
import type { ColumnPath } from '../../../src/table/path.ts';
import { confirmCost } from '../../file/cost.ts';
import { countedExtent, useExtent } from '../../file/extent.ts';
import { messageOf } from '../../file/message.ts';
import { isRemote } from '../../file/source.ts';
import type { OpenFile } from '../../file/store.ts';
import { visibleColumns } from '../../grid/column-layout.ts';
import { currentGeometry } from '../../grid/geometry.ts';
import { isCancel, runJob } from '../../jobs/jobs.ts';
import { quantityText } from '../../shell/count-text.ts';
import { useRows } from '../../view/rows.ts';
import { idOf } from '../../view/state.ts';
import { gridAtRest } from '../grid-at-rest.ts';
import { isFinished, type Known, nextPass, type Pass, scansUnasked } from './plan.ts';
import { runPass } from './run-pass.ts';

interface ProfilesState {
  /** By the id of the path. */
  readonly known: ReadonlyMap<string, Known>;
  /** The file is large, or the user has cancelled. Nothing is scanned until they ask. */
  readonly isPaused: boolean;
}

/** The columns to the right of the screen that are profiled ahead, where reading is free. */
const COLUMNS_AHEAD = 16;

/** The statistics of one open file. It profiles the paths that are watched, one pass at a time. */
export class Profiles {
  readonly store: StoreApi<ProfilesState>;
  readonly #file: OpenFile;
  readonly #looksAhead: boolean;
  readonly #watchers = new Set<{ readonly path: ColumnPath }>();
  readonly #askedFooters = new Set<string>();
  #running?: { readonly pass: Pass; readonly controller: AbortController };
  #isWaking = false;

  constructor(file: OpenFile) {
    const isSmall = scansUnasked(file.size, isRemote(file.source));
    this.#file = file;
    this.#looksAhead = isSmall && !isRemote(file.source);
    this.store = createStore<ProfilesState>(() => ({ known: new Map(), isPaused: !isSmall }));
    const stops = [
      useRows.subscribe((now, before) => now.matches !== before.matches && this.#forgetMatching()),
      useExtent.subscribe((now, before) => now.isCounted !== before.isCounted && this.#wake()),
    ];
    for (const stop of stops) file.connection.signal.addEventListener('abort', stop);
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
    this.#changeAll((known) => ({ ...known, error: undefined }));
    void this.#wake();
  };

  async #wake(): Promise<void> {
    if (this.#isWaking) return;
    this.#isWaking = true;
    // Columns come on screen in a group, and should share a pass.
    await new Promise((resolve) => setTimeout(resolve));
    await gridAtRest();
    this.#isWaking = false;
    if (this.#file.connection.signal.aborted) return;

    const watched = new Map([...this.#watchers].map(({ path }) => [idOf(path), path]));
    const { known, isPaused } = this.store.getState();
    if (isPaused) return this.#readFooters(watched);
    const { numRows, isCounted } = useExtent.getState();
    const pass = nextPass(known, {
      watched: [...watched.values()],
      nearby: this.#looksAhead && !this.#running ? columnsAhead() : [],
      isFiltered: !!useRows.getState().matches,
      mostPaths: pathsPerPass(isCounted ? numRows : Infinity),
    });
    if (!pass) return;
    if (!this.#running) return this.#run(pass);
    if (!this.#running.pass.paths.some((path) => watched.has(idOf(path)))) this.#running.controller.abort();
  }

  async #run(pass: Pass): Promise<void> {
    const { paths, of } = pass;
    const { connection } = this.#file;
    const controller = new AbortController();
    const signal = AbortSignal.any([controller.signal, connection.signal]);
    const matches = of === 'matching' ? useRows.getState().matches : undefined;
    const against = matches && paths.map((path) => this.store.getState().known.get(idOf(path))?.whole);
    const show = (profiles: readonly ColumnProfile[]): void => {
      if (!signal.aborted) this.#change(paths, (i) => ({ [of]: profiles[i], isSuspect: false }));
    };
    this.#running = { pass, controller };
    try {
      const extent = await countedExtent(this.#file);
      await confirmCost(this.#file, 'Profiling', paths);
      const request = { paths, extent, matches, against, onEarly: show };
      const label = `Profiling ${quantityText(paths.length, 'column')}`;
      show(await runJob(label, signal, (job) => runPass(this.#file, request, job)));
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
    if (!useExtent.getState().isCounted) return;
    for (const [id, path] of watched) {
      if (this.#askedFooters.has(id) || isFinished(this.store.getState().known.get(id)?.whole)) continue;
      this.#askedFooters.add(id);
      this.#file.connection.ask('stats.footer', path).then(
        (footer) => this.#change([path], () => ({ footer })),
        (error) => this.#change([path], () => ({ error: messageOf(error) })),
      );
    }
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

function columnsAhead(): ColumnPath[] {
  const { layout, left } = currentGeometry();
  const { end } = visibleColumns(layout, left);
  return layout.columns.slice(end, end + COLUMNS_AHEAD).map(({ column }) => column.source);
}
