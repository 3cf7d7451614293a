import type { RecordBatch, Schema } from 'apache-arrow';
import { DataError } from '../../errors.ts';
import { hasOrderedCategories } from '../../paths/field.ts';
import { pathText } from '../../paths/text.ts';
import { type ColumnPath, hasAnyStep } from '../../table/path.ts';
import { type Projection, projectionOf } from '../../table/projection.ts';
import { typeLabel } from '../../values/type-label.ts';
import { type EncodedKeys, encodeKeys } from '../keys/encode.ts';
import { pathReader } from '../path-reader.ts';
import { isSortable } from '../vector/family.ts';
import { type Frame, loadComputeWasm, withFrame } from '../vector/frame.ts';
import { categoryRanker, RANK } from './category-ranks.ts';

export interface SortKey {
  readonly path: ColumnPath;
  readonly isDescending?: boolean;
}

export interface KeyReader {
  readonly columns: readonly Projection[];
  /** Lends `use` one key for each row of a batch that was read with `columns`. */
  withKeys(batch: RecordBatch, use: (frame: Frame, keys: EncodedKeys) => void): void;
}

export async function keyReader(schema: Schema, sort: readonly SortKey[]): Promise<KeyReader> {
  const readers = await Promise.all(sort.map(({ path }) => pathReader(schema, path)));
  for (const [i, { field }] of readers.entries()) {
    const { path } = sort[i];
    if (isSortable(field) && !hasAnyStep(path)) continue;
    const fault = hasAnyStep(path) ? 'has many values in a row' : `is ${typeLabel(field)}, which has no order`;
    throw new DataError('query', {
      reason: `\`${pathText(schema.fields, path)}\` ${fault}`,
      advice: 'Sort by one field or item of it.',
    });
  }
  const columns = projectionOf(readers.flatMap(({ needs }) => needs));
  const rankers = readers.map(({ field }) => (hasOrderedCategories(field) ? categoryRanker(field) : undefined));
  const wasm = await loadComputeWasm();
  return {
    columns,
    withKeys(batch, use) {
      const keys = readers.map(({ field, extract }, i) => {
        const { data } = extract(batch, columns);
        const key = rankers[i] ? { field: RANK, data: rankers[i](data) } : { field, data };
        return { ...key, isDescending: sort[i].isDescending, tiesContainers: true };
      });
      withFrame(wasm, batch.numRows, (frame) => use(frame, encodeKeys(frame, keys, frame.filled(1))));
    },
  };
}
