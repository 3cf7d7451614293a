import { releaseBatch } from '../../arrow/release.ts';
import { DataError } from '../../errors.ts';
import { breathe } from '../../io/breathe.ts';
import { DEFAULT_CHUNK, type Progress, type Table } from '../../table/table.ts';
import type { MatchSet } from '../matches/match-set.ts';
import { readMatches } from '../read.ts';
import { KeyList } from './key-list.ts';
import { Leaders } from './leaders.ts';
import { sortedOrder } from './radix.ts';
import { keyReader, type SortKey } from './row-keys.ts';

export const SORT_MEMORY_LIMIT = 768 * 2 ** 20;
export const TOP_ROWS = 10_000;
/** Beside its key, a row takes an offset and a place in the four arrays of the sort. */
const ROW_BYTES = 20;

/** Plain data; `rows` can be transferred. */
export interface SortedRows {
  /** The file's rows, in the order of the view. */
  readonly rows: Uint32Array<ArrayBuffer> | Float64Array<ArrayBuffer>;
  /** Whether these are only the first TOP_ROWS, because the keys of all would pass the memory limit. */
  readonly isTruncated: boolean;
}

export interface SortOptions {
  /** By default all rows. */
  readonly matches?: MatchSet;
  readonly memoryLimit?: number;
  readonly signal?: AbortSignal;
  /** In rows whose keys have been read. */
  readonly onProgress?: (progress: Progress) => void;
  /** Gets the first TOP_ROWS of a longer result, in their final order, before the rest are sorted. */
  readonly onFirstRows?: (rows: SortedRows['rows']) => void;
}

/** Stable, with nulls last in either direction. */
export async function sortRows(
  stored: Table,
  sort: readonly SortKey[],
  options: SortOptions = {},
): Promise<SortedRows> {
  const { matches, memoryLimit = SORT_MEMORY_LIMIT, signal } = options;
  const total = matches?.count ?? stored.numRows;
  const reader = await keyReader(stored.schema, sort);
  const request = { ...DEFAULT_CHUNK, columns: reader.columns, keepDictionaries: true, signal };
  const batches = matches
    ? readMatches(stored, matches, request)
    : stored.read({ ...request, rows: total > 0 ? [{ start: 0, end: total }] : [] });

  const leaders = new Leaders(TOP_ROWS);
  let all: KeyList | undefined = new KeyList();
  let done = 0;
  for await (const batch of batches) {
    const keys = reader.keysOf(batch);
    await leaders.offer(keys, batch.numRows, signal);
    if (leaders.byteLength > SORT_MEMORY_LIMIT)
      throw new DataError('limit', 'these values are too long to sort by. Filter the rows first.');
    const room = (memoryLimit - total * ROW_BYTES) / 4;
    if (all && all.wordCount + keys.words.length > room) all = undefined;
    if (done === 0) all?.reserve(total, Math.min(room / 2, (keys.words.length / batch.numRows) * total));
    all?.append(keys, 0, batch.numRows);
    done += batch.numRows;
    releaseBatch(batch);
    options.onProgress?.({ done, total });
    await breathe(signal);
  }

  const Rows = stored.numRows > 2 ** 32 ? Float64Array : Uint32Array;
  const first = new Rows((await leaders.settle(signal)).map((row) => matches?.select(row, row + 1)[0] ?? row));
  if (!all || total <= TOP_ROWS) return { rows: first, isTruncated: total > TOP_ROWS };
  options.onFirstRows?.(first);
  const order = await sortedOrder(all, total, signal);
  if (!matches) return { rows: order, isTruncated: false };
  const matched = matches.select(0, total);
  const rows = Rows === Uint32Array ? order : new Rows(total);
  for (let i = 0; i < total; i++) rows[i] = matched[order[i]];
  return { rows, isTruncated: false };
}
