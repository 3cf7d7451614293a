import { useEffect } from 'react';
import { useStore } from 'zustand';
import type { ColumnPath } from '../../../src/table/path.ts';
import type { OpenFile } from '../../file/store.ts';
import { useRows } from '../../view/rows.ts';
import { idOf } from '../../view/state.ts';
import type { Known } from './plan.ts';
import { Profiles } from './profiles.ts';

export interface ProfileView extends Known {
  readonly isFiltered: boolean;
  /** Something is missing, and will be until `scan` is called. */
  readonly awaitsScan: boolean;
  scan(): void;
}

const byFile = new WeakMap<OpenFile, Profiles>();

/** What is known of a path. While a component uses this, the path is among the first to be profiled. */
export function useProfile(file: OpenFile, path: ColumnPath): ProfileView {
  const profiles = byFile.get(file) ?? new Profiles(file);
  byFile.set(file, profiles);
  useEffect(() => profiles.watch(path), [profiles, path]);
  const known = useStore(profiles.store, (state) => state.known.get(idOf(path)));
  const isPaused = useStore(profiles.store, (state) => state.isPaused);
  const isFiltered = useRows((rows) => !!rows.matches);
  const awaitsScan = isPaused && !(isFiltered ? known?.matching : known?.whole);
  return { ...known, isFiltered, awaitsScan, scan: profiles.scan };
}
