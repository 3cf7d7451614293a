// The state of the page around its tabs.

import { createContext, use } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import type { Failure } from '../../src/errors.ts';
import { Pool } from '../../src/parallel/pool.ts';
import type { Choice } from '../../src/table/files.ts';
import { showNotice } from '../tab/notices.ts';
import type { OpenOptions } from '../tab/open.ts';
import type { Source } from '../tab/source.ts';
import type { Tab, TabHost } from '../tab/tab.ts';
import { startWorker } from '../worker/start.ts';
import { type Asked, askUser } from './questions.ts';

/** A source, and how it is to be opened. A tab that has its `id` is replaced. */
export interface Attempt {
  readonly source: Source;
  readonly options: OpenOptions;
}

/** Files that turned out to be several tables. */
export interface Tables extends Attempt {
  readonly reason: string;
  readonly choices: readonly Choice[];
}

/** A local file or folder that a saved view waits for. */
export interface AwaitedFile {
  readonly name: string;
  readonly choice: Pick<Source, 'only' | 'tables'>;
  readonly options: OpenOptions;
  /** A link goes on waiting while other files are opened. */
  readonly isOfLink?: boolean;
}

export interface PendingOpen {
  readonly name: string;
  /** How much of it is done, if that is known. */
  readonly share?: number;
  readonly controller: AbortController;
}

export interface ShellState {
  readonly tabs: readonly Tab[];
  /** Without one, the welcome page shows. */
  readonly active?: Tab;
  /** In the order in which they were asked for. */
  readonly openings: readonly PendingOpen[];
  /** Why the last opening failed, and what to try again if a version or another reading would mend it. */
  readonly failure?: Failure & { readonly needsVersion?: Attempt; readonly needsReading?: Attempt };
  readonly tables?: Tables;
  readonly awaited?: AwaitedFile;
  /** The addresses that last failed to open, to be mended rather than typed again. */
  readonly failedUrls?: readonly string[];
  /** Set while the Compare dialog is open, to what it starts with. */
  readonly comparing?: 'tabs' | 'versions';
  /** They are shown one at a time, the oldest first. */
  readonly questions: readonly Asked[];
}

export interface Shell extends TabHost {
  readonly store: StoreApi<ShellState>;
}

/** Passed in, since the code that opens a source knows the shell. */
interface Reopeners {
  reopen(shell: Shell, tab: Tab): void;
  reread(shell: Shell, ...given: Parameters<TabHost['reread']>): ReturnType<TabHost['reread']>;
}

export function createShell({ reopen, reread }: Reopeners): Shell {
  const store = createStore<ShellState>(() => ({ tabs: [], openings: [], questions: [] }));
  const pool = new Pool({
    cores: navigator.hardwareConcurrency || 2,
    threadFor: () => startWorker,
    onDeath({ message }) {
      const { active } = store.getState();
      if (active) showNotice(active, { tone: 'error', message });
    },
  });
  const shell: Shell = {
    store,
    pool,
    ask: (question, signal) => askUser(store, question, signal),
    reopen: (tab) => reopen(shell, tab),
    reread: (...given) => reread(shell, ...given),
  };
  return shell;
}

export const ShellContext = createContext<Shell | undefined>(undefined);

export const useShell = (): Shell => use(ShellContext) as Shell;

export const useShellState = <T>(select: (state: ShellState) => T): T => useStore(useShell().store, select);
