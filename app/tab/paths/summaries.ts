import type { CountedPaths } from '../../../src/compute/count-paths.ts';
import { type ColumnPath, idOf } from '../../../src/table/path.ts';
import { tabStore } from '../context.ts';
import type { Tab } from '../tab.ts';

/** What is known of the paths in one Variant, which is a column or a field of a struct. */
export interface PathSummary extends Partial<CountedPaths> {
  readonly variant: ColumnPath;
  /** Why the first rows could not be looked at. */
  readonly error?: string;
  /** Ends the pass over all rows, while that runs. */
  readonly cancel?: () => void;
}

/** By the id of the Variant's path. */
export type PathSummaries = Readonly<Record<string, PathSummary>>;

export const [summariesOf, usePathSummaries] = tabStore<PathSummaries>({});

export const pathSummariesOf = (tab: Tab): PathSummaries => summariesOf(tab).getState();

export function changeSummary(tab: Tab, variant: ColumnPath, change: Partial<PathSummary>): void {
  const id = idOf(variant);
  summariesOf(tab).setState((known) => ({ [id]: { ...known[id], variant, ...change } }));
}
