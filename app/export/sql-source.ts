// Where another engine finds the open table.

import type { SqlSource } from '../../src/export/sql/dialect.ts';
import { isHidden, isNamedAsData } from '../../src/folder/names.ts';
import type { FolderFacts } from '../../src/table/files.ts';

/** Each file that was opened, by its name: its URL, or that name again for a file on this computer. */
export type Places = ReadonlyMap<string, string>;

/** By what a layout calls them. */
const FORMATS: readonly [RegExp, SqlSource['format']][] = [
  [/, /, 'mixed'],
  [/Parquet/, 'parquet'],
  [/JSON Lines/, 'jsonl'],
  [/JSON/, 'json'],
  [/Arrow/, 'ipc'],
  [/Lance/, 'lance'],
];

export function sqlSource(places: Places, name: string, formatLabel: string, facts?: FolderFacts): SqlSource {
  const format = FORMATS.find(([pattern]) => pattern.test(formatLabel))?.[1] ?? 'mixed';
  if (!facts) return { format, location: places.get(name) ?? name };
  const names = new Set(facts.files.map((file) => file.name));
  const files = [...names].map((file) => places.get(file) ?? file);
  const isInside = (file: string): boolean => file.startsWith(`${name}/`);
  const isLeftOut = (file: string): boolean =>
    isInside(file) && !names.has(file) && (isNamedAsData(file) || !isHidden(file.slice(name.length + 1)));
  const isWhole = files.every(isInside) && ![...places.keys()].some(isLeftOut);
  return {
    format,
    location: files.every(isInside) ? name : files[0],
    folder: { files, isWhole, fileColumn: facts.fileColumn },
  };
}
