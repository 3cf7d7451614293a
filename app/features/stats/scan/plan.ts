// Which columns to profile next.

import type { ColumnProfile } from '../../../../src/compute/stats/profile.ts';
import { type ColumnPath, idOf } from '../../../../src/table/path.ts';

/** What is known of one path. */
export interface Known {
  readonly footer?: ColumnProfile;
  readonly whole?: ColumnProfile;
  /** Of the rows that pass the filter and the search, on the bins of `whole`. */
  readonly matching?: ColumnProfile;
  /** It was in a pass that failed. Read by itself, it shows whether it was the cause. */
  readonly isSuspect?: boolean;
  readonly error?: string;
}

/** One read through the file. */
export interface Pass {
  readonly paths: readonly ColumnPath[];
  readonly of: 'whole' | 'matching';
}

export interface Demand {
  /** Those on screen. */
  readonly watched: readonly ColumnPath[];
  readonly nearby: readonly ColumnPath[];
  readonly isFiltered: boolean;
  readonly mostPaths: number;
}

const MAX_LOCAL_BYTES = 1e9;
const MAX_REMOTE_BYTES = 100e6;

export const scansUnasked = (size: number, isRemote: boolean): boolean =>
  size <= (isRemote ? MAX_REMOTE_BYTES : MAX_LOCAL_BYTES);

export const isFinished = (profile: ColumnProfile | undefined): boolean => profile?.rows.basis === 'exact';

export function nextPass(
  known: ReadonlyMap<string, Known>,
  { watched, nearby, isFiltered, mostPaths }: Demand,
): Pass | undefined {
  function passOver(wanted: readonly ColumnPath[], of: Pass['of']): Pass | undefined {
    const lacking = wanted.filter((path) => {
      const entry = known.get(idOf(path));
      return !entry?.error && !isFinished(entry?.[of]);
    });
    const suspect = lacking.find((path) => known.get(idOf(path))?.isSuspect);
    return lacking.length === 0 ? undefined : { of, paths: suspect ? [suspect] : lacking.slice(0, mostPaths) };
  }
  return (
    passOver(watched, 'whole') ?? (isFiltered ? passOver(watched, 'matching') : undefined) ?? passOver(nearby, 'whole')
  );
}
