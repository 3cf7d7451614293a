// The rows whose values in some columns are those of another row.

import { overLimit } from '../../errors.ts';
import { listField } from '../../paths/field.ts';
import { type ColumnPath, hasAnyStep } from '../../table/path.ts';
import { projectionOf } from '../../table/projection.ts';
import { DEFAULT_CHUNK, type Table } from '../../table/table.ts';
import { countText } from '../../values/number-text.ts';
import { loadVariantValues } from '../../variant/load-values.ts';
import type { MatchSet } from '../filter/matches/match-set.ts';
import { readNumbered } from '../filter/read.ts';
import { encodeKeys } from '../keys/encode.ts';
import { type HashOptions, hashBytes, overHashRanges, shareOf } from '../keys/hash-passes.ts';
import { type HashRange, KeyTable } from '../keys/key-table.ts';
import { keysOfNumbers } from '../keys/keys.ts';
import { NumberList } from '../keys/number-list.ts';
import { sortedOrder } from '../keys/radix.ts';
import { byRow, pathReader } from '../path-reader.ts';
import { startComputeWasm, withFrame } from '../vector/frame.ts';

const MAX_DUPLICATES = 10_000_000;

interface Options extends HashOptions {
  readonly matches?: MatchSet;
  /** For a caller that only asks whether there are any. */
  readonly stopsAtFirst?: boolean;
}

/** Equal rows are side by side, in the order in which each set first appears. Nulls equal each other. */
export async function findDuplicates(
  table: Table,
  paths: readonly ColumnPath[],
  { matches, stopsAtFirst, signal, report, memoryLimit = hashBytes(1) }: Options = {},
): Promise<Float64Array<ArrayBuffer>> {
  const readers = await Promise.all(paths.map((path) => pathReader(table.schema, path)));
  const fields = readers.map(({ field }, i) => (hasAnyStep(paths[i]) ? listField(field) : field));
  await loadVariantValues(fields);
  const columns = projectionOf(readers.flatMap(({ needs }) => needs));
  const total = matches?.count ?? table.numRows;
  /** Rows, by their rank among `matches`, and for each the first that equals it. */
  const [ranks, firsts] = [new NumberList(), new NumberList()];
  let covered = 0;

  async function findIn(range: HashRange): Promise<number | undefined> {
    const wasm = await startComputeWasm();
    const keys = new KeyTable(wasm, range);
    /** For each key, its first row; or -1 less that, once the row is among `ranks`. */
    const firstOfKey = new NumberList();
    const kept = ranks.length;
    let rank = 0;
    const all = { rows: { start: 0, end: table.numRows }, matches };
    for await (const [batch] of readNumbered(table, all, { ...DEFAULT_CHUNK, columns, isOnePass: true, signal })) {
      const parts = readers.map(({ extract }, i) => ({
        field: fields[i],
        data: byRow(extract(batch, columns), fields[i].type, batch.numRows),
      }));
      const numbers = withFrame(wasm, batch.numRows, (frame) => {
        const active = frame.filled(1);
        return new Int32Array(
          frame.copyOut(keys.find(frame, encodeKeys(frame, parts, active), active).numbers, 4).buffer,
        );
      });
      for (const key of numbers) {
        if (key === firstOfKey.length) firstOfKey.push(rank);
        else if (key >= 0) {
          const first = firstOfKey.values[key];
          if (first >= 0) {
            ranks.push(first);
            firsts.push(first);
            firstOfKey.values[key] = -1 - first;
          }
          ranks.push(rank);
          firsts.push(-1 - firstOfKey.values[key]);
        }
        rank++;
      }
      if (stopsAtFirst && ranks.length > 0) break;
      if (ranks.length > MAX_DUPLICATES)
        throw overLimit(`over ${countText(MAX_DUPLICATES)} rows repeat`, 'Count the values instead, or filter first.');
      if (keys.byteLength + firstOfKey.values.byteLength > memoryLimit) {
        ranks.length = firsts.length = kept;
        return rank / total;
      }
      report?.(covered + (shareOf(range) * rank) / total);
    }
    covered += shareOf(range);
    return undefined;
  }

  await overHashRanges(1, 1, signal, findIn);
  const order = await sortedOrder(keysOfNumbers(firsts.view()), firsts.length, signal);
  if (!matches) return Float64Array.from(order, (at) => ranks.values[at]);
  return Float64Array.from(order, (at) => matches.select(ranks.values[at], ranks.values[at] + 1)[0]);
}
