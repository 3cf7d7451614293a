import type { Notice } from '../../../src/table/files.ts';
import type { TableVersion } from '../../../src/table/table.ts';
import type { TaskContext } from '../tasks.ts';

export async function versions(_: undefined, { table, signal }: TaskContext): Promise<TableVersion[]> {
  return (await table.versions?.(signal)) ?? [];
}

export async function notices(_: undefined, { table }: TaskContext): Promise<readonly Notice[]> {
  return table.folder?.().notices ?? [];
}

/** The most that reading these top-level columns can take from storage. */
export async function storedBytes(columns: readonly number[], { table, signal }: TaskContext): Promise<number> {
  const stored = (await table.layout(signal)).summary.columns;
  const names = new Set(columns.map((column) => table.schema.fields[column].name));
  const parts = [...names].map((name) => stored.filter(({ path }) => path === name || path.startsWith(`${name}.`)));
  if (parts.some((part) => part.length === 0)) return table.size;
  return parts.flat().reduce((sum, { bytes }) => sum + bytes, 0);
}
