// What can be told of a folder from its files' names alone.

import type { SourceReader } from '../io/reader.ts';
import type { Notice } from '../table/files.ts';

const COLUMNAR_NAME = /\.(parquet|parq|pq|arrows?|feather|ipc|lance)$/i;
const JSON_LINES_NAME = /\.(jsonl|ndjson)$/i;
const MARKER_NAME = /\.crc$|_\$folder\$$|^(thumbs\.db|desktop\.ini)$/i;

/** These keep files that later commits removed, and only their log says which. */
const TABLE_LOGS: readonly [RegExp, string][] = [
  [/(^|\/)_delta_log\//, 'a Delta Lake'],
  [/(^|\/)metadata\/[^/]+\.metadata\.json$/, 'an Iceberg'],
  [/(^|\/)\.hoodie\//, 'a Hudi'],
];

export interface Listing {
  readonly name: string;
  /** In natural order. */
  readonly readers: readonly SourceReader[];
  readonly notices: readonly Notice[];
}

export const isNamedAsData = (name: string): boolean => COLUMNAR_NAME.test(name) || JSON_LINES_NAME.test(name);

/** The same for the parts of one job: the path without its partitions, numbers and random ids. */
export const familyOf = (name: string): string => name.replace(/[^/]*=[^/]*\/|[\da-f-]{8,}|\d+/gi, '');

export const notData = (file: string): Notice => ({
  kind: 'not data',
  file,
  message: `${file} is not a data file, and is left out.`,
});

/** The files that may hold rows. */
export function dataFilesOf(all: readonly SourceReader[]): Listing {
  const names = all.map(({ name }) => name);
  const folder = commonFolder(names);
  const visible = all
    .filter(({ name }) => !isHidden(name.slice(folder.length)))
    .sort((a, b) => naturalOrder(a.name, b.name));
  // Beside files that are plainly data, a .json file describes them, though it would read as one row of JSON Lines.
  const hasData = visible.some(({ name }) => isNamedAsData(name));
  const isSideFile = ({ name }: SourceReader): boolean => hasData && /\.json$/i.test(name);
  return {
    name: folder.slice(0, -1) || `${visible.length} files`,
    readers: visible.filter((reader) => !isSideFile(reader)),
    notices: [...tableLogsIn(names), ...visible.filter(isSideFile).map(({ name }) => notData(name))],
  };
}

function tableLogsIn(names: readonly string[]): Notice[] {
  return TABLE_LOGS.flatMap(([pattern, format]) => {
    const file = names.find((name) => pattern.test(name));
    const message = `${file}: this is ${format} table, whose log Marquetry does not read, so its files may hold rows that were since changed or deleted. Export the table, or open the data files without the log.`;
    return file ? [{ kind: 'table log', file, message }] : [];
  });
}

/** As in Hive and Spark, a leading underscore hides a file or folder, unless that is a partition. */
export const isHidden = (path: string): boolean =>
  path.split('/').some((part) => /^(\.|_[^=]*$)/.test(part) || MARKER_NAME.test(part));

/** The longest path that all are under, with its last slash. */
export function commonFolder(names: readonly string[]): string {
  let folder = names[0]?.replace(/[^/]*$/, '') ?? '';
  for (const name of names) while (!name.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, '');
  return folder;
}

const compare = <T>(a: T, b: T): number => Number(a > b) - Number(a < b);

/** Folder by folder, with runs of digits as numbers. It depends on no locale, so row numbers are the same anywhere. */
export function naturalOrder(a: string, b: string): number {
  // Digits land at the odd positions.
  const [left, right] = [a, b].map((name) => name.replaceAll('/', '\0').split(/(\d+)/));
  for (let i = 0; i < Math.min(left.length, right.length); i++) {
    if (left[i] === right[i]) continue;
    const order = i % 2 ? compare(BigInt(left[i]), BigInt(right[i])) : compare(left[i], right[i]);
    if (order !== 0) return order;
  }
  return left.length - right.length || compare(a, b);
}
