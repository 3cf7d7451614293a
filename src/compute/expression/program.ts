// Bound expressions, made ready for the batches of a table.

import type { Data, Field, RecordBatch, Schema } from 'apache-arrow';
import { DataError } from '../../errors.ts';
import type { Extracted } from '../../paths/reading.ts';
import { idOf } from '../../table/path.ts';
import type { Projection } from '../../table/projection.ts';
import { DEFAULT_CHUNK, type ReadRequest } from '../../table/table.ts';
import { countText } from '../../values/number-text.ts';
import { loadVariantValues } from '../../variant/load-values.ts';
import { type PathReader, pathReader } from '../path-reader.ts';
import { storeArray } from '../vector/arrays.ts';
import type { Frame } from '../vector/frame.ts';
import { RowFault } from '../vector/vector.ts';
import { type Bound, type BoundAs, pathsIn, type Rows } from './bound.ts';
import { rowsOf } from './evaluate.ts';

export interface Program {
  /** Position paths for `projectionOf`. */
  readonly needs: readonly number[][];
  /** How much to read at a time, so that a cancel is soon heard. */
  readonly chunk: Pick<ReadRequest, 'chunkSize' | 'chunkBytes'>;
  readerOf(node: BoundAs<'path'>): PathReader;
  /** The field of what `arrayOf` gives. */
  fieldOf(node: Bound): Field;
  /** `batch` was read with `projection`, which covers `needs`. */
  rowsIn(frame: Frame, batch: RecordBatch, projection: readonly Projection[], active?: number): Rows;
}

const SLOW_CHUNK = { chunkSize: 8192, chunkBytes: 256 * 2 ** 10 };

export async function createProgram(schema: Schema, nodes: readonly Bound[]): Promise<Program> {
  const readers = new Map<string, PathReader>();
  for (const { path } of nodes.flatMap(pathsIn))
    readers.set(idOf(path), readers.get(idOf(path)) ?? (await pathReader(schema, path)));
  await loadVariantValues([...readers.values()].map(({ field }) => field));
  const readerOf = ({ path }: BoundAs<'path'>): PathReader => readers.get(idOf(path)) as PathReader;
  return {
    needs: [...readers.values()].flatMap(({ needs }) => needs),
    chunk: nodes.some(({ text }) => /regexp_/i.test(text)) ? SLOW_CHUNK : DEFAULT_CHUNK,
    readerOf,
    fieldOf: (node) => (node.kind === 'path' ? readerOf(node).field : node.field),
    rowsIn(frame, batch, projection, active) {
      const extracted = new Map<PathReader, Extracted>();
      function read(node: BoundAs<'path'>): Extracted {
        const reader = readerOf(node);
        extracted.set(reader, extracted.get(reader) ?? reader.extract(batch, projection));
        return extracted.get(reader) as Extracted;
      }
      return rowsOf(frame, read, active);
    },
  };
}

/** A path's own array, or the results of any other expression. */
export const resultArray = (rows: Rows, node: Bound): Data =>
  node.kind === 'path'
    ? rows.arrayOf(node)
    : rows.frame.scoped((frame) => storeArray(frame, { ...rows.vectorOf(node), field: node.field }));

/** Runs `work` on one batch, and names the row of a fault. `rowAt` gives the table's number for a row of the batch. */
export function namingRow<T>(rowAt: ((row: number) => number) | undefined, work: () => T, text = ''): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RowFault)) throw error;
    const where = rowAt ? ` in row ${countText(rowAt(error.row))}` : '';
    const reason = `\`${(error.subject ?? text).slice(0, 80)}\` ${error.message}${where}`;
    throw new DataError('query', { reason, advice: error.advice ?? 'Leave out that row with a filter.' });
  }
}
