import { useCallback } from 'react';
import type { FolderFacts } from '../../src/table/files.ts';
import { useExtent } from '../file/extent.ts';
import type { OpenFile } from '../file/store.ts';
import { type Answer, useAnswer } from '../layout/use-answer.ts';

/** A folder's files: at first those that have a place so far, and all of them once the rows are counted. */
export function useFolder({ connection }: OpenFile): Answer<FolderFacts> {
  const isCounted = useExtent((extent) => extent.isCounted);
  // biome-ignore lint/correctness/useExhaustiveDependencies: counting gives more files their rows.
  const load = useCallback(
    (signal: AbortSignal) => connection.ask('layout.folder', undefined, { signal }),
    [connection, isCounted],
  );
  return useAnswer(load);
}
