import { useEffect } from 'react';
import { useStore } from 'zustand';
import { type ColumnPath, idOf } from '../../../../src/table/path.ts';
import { useQueryStatus, useTab } from '../../../tab/context.ts';
import type { Tab } from '../../../tab/tab.ts';
import type { Known } from './plan.ts';
import { Profiles } from './profiles.ts';

/** One that is `ignored` was cancelled or has failed, and the figures are of all rows. */
export type FilterState = 'off' | 'on' | 'ignored';

export interface ProfileView extends Known {
  readonly filter: FilterState;
  /** Something is missing, and will be until `scan` is called. */
  readonly awaitsScan: boolean;
  scan(): void;
}

const newProfiles = (tab: Tab): Profiles => new Profiles(tab);

/** What is known of a path. While a component uses this, the path is among the first to be profiled. */
export function useProfile(path: ColumnPath): ProfileView {
  const profiles = useTab().part(newProfiles);
  useEffect(() => profiles.watch(path), [profiles, path]);
  const known = useStore(profiles.store, (state) => state.known.get(idOf(path)));
  const isPaused = useStore(profiles.store, (state) => state.isPaused);
  const phase = useQueryStatus(({ find }) => find?.phase);
  const filter = !phase ? 'off' : phase === 'done' || phase === 'running' ? 'on' : 'ignored';
  const awaitsScan = isPaused && !(filter === 'on' ? known?.matching : known?.whole);
  return { ...known, filter, awaitsScan, scan: profiles.scan };
}
