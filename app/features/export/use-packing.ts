import { useMemo, useState } from 'react';
import type { WriteOptions } from '../../../src/export/index.ts';
import type { ColumnPath } from '../../../src/table/path.ts';
import { useTab } from '../../tab/context.ts';
import { useAnswer } from '../../ui/use-answer.ts';

export interface PackingForm {
  readonly structs: readonly { readonly name: string; readonly isPacked: boolean }[];
  mark(name: string, isPacked: boolean): void;
  readonly notices: readonly string[];
  /** Why Lance cannot be written so. */
  readonly error?: string;
  readonly choice: Pick<WriteOptions, 'pack' | 'unpack'>;
}

export function usePacking(columns: readonly ColumnPath[], isLance: boolean): PackingForm {
  const { table } = useTab();
  const [marks, setMarks] = useState<ReadonlyMap<string, boolean>>(new Map());
  const { value: found } = useAnswer(
    async (signal) => (isLance ? table.ask('export.structs', columns, { signal }) : undefined),
    [table, columns, isLance],
  ).latest;
  const choice = useMemo(() => {
    const marked = (isPacked: boolean): string[] =>
      (found ?? []).map(({ name }) => name).filter((name) => marks.get(name) === isPacked);
    return { pack: marked(true), unpack: marked(false) };
  }, [found, marks]);
  const { value: notices = [], error } = useAnswer(
    async (signal) => (isLance ? table.ask('export.lanceNotices', { columns, ...choice }, { signal }) : undefined),
    [table, columns, choice, isLance],
  ).latest;
  const byName = new Map(found?.map(({ name, isPacked }) => [name, { name, isPacked: marks.get(name) ?? isPacked }]));
  return {
    structs: [...byName.values()],
    mark: (name, isPacked) => setMarks(new Map(marks).set(name, isPacked)),
    notices,
    error,
    choice,
  };
}
