import type { FolderFacts } from '../../../src/table/files.ts';
import { useExtent, useTab } from '../../tab/context.ts';
import { type Answer, useAnswer } from '../../ui/use-answer.ts';

/** A folder's files: at first those that have a place so far, and all of them once the rows are counted. */
export function useFolder(): Answer<FolderFacts> {
  const { table } = useTab();
  const isCounted = useExtent((extent) => extent.isCounted);
  // biome-ignore lint/correctness/useExhaustiveDependencies: counting gives more files their rows.
  return useAnswer((signal) => table.ask('layout.folder', undefined, { signal }), [table, isCounted]);
}
