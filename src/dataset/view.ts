// The rows and columns that a view shows, as one stream.

import { Data, Field, List, type RecordBatch, type Schema } from 'apache-arrow';
import { makeBatch, makeSchema } from '../arrow/batch.ts';
import { DataError, located } from '../errors.ts';
import { type Extracted, pathReader } from '../paths/path-reader.ts';
import { pathText } from '../paths/text.ts';
import { hasAnyStep } from '../query/language/bind.ts';
import { collectMatches } from '../query/matches/find.ts';
import { planQuery, type Query, selectsAll } from '../query/plan.ts';
import { type RowsRequest, readWhere } from '../query/read.ts';
import { readInOrder } from '../query/rows.ts';
import type { SortKey } from '../query/sort/row-keys.ts';
import { SORT_MEMORY_LIMIT, sortRows } from '../query/sort/sort.ts';
import type { ColumnPath } from '../table/path.ts';
import { projectionOf } from '../table/projection.ts';
import { DEFAULT_CHUNK, type Progress, type Table } from '../table/table.ts';
import { unshredded } from './variants.ts';

/** Plain data. */
export interface View extends Query {
  readonly sort?: readonly SortKey[];
  /** By default every column. A path becomes a column named by its text, and one with `[*]` a list. */
  readonly columns?: readonly ColumnPath[];
}

export interface ViewOptions {
  /** The most rows in a batch. */
  readonly chunkSize?: number;
  readonly signal?: AbortSignal;
  /** Only the ratio has a meaning: filtering, sorting and reading each have a share of the total. */
  readonly onProgress?: (progress: Progress) => void;
}

export interface ViewStream {
  readonly schema: Schema;
  /** Can be read once. */
  readonly batches: AsyncIterable<RecordBatch>;
}

/** All the rows of a view, in its order, with Variants unshredded. `stored` has had its rows counted. */
export async function readView(stored: Table, view: View, options: ViewOptions = {}): Promise<ViewStream> {
  const { fields, metadata } = stored.schema;
  const paths = view.columns ?? fields.map((_, column) => ({ column, steps: [] }));
  // A bad filter is reported before the caller has begun to write anything.
  await planQuery(stored.schema, view);
  const readers = await Promise.all(paths.map((path) => pathReader(stored.schema, path)));
  const columns = projectionOf(readers.flatMap(({ needs }) => needs));
  const schema = makeSchema(
    paths.map((path, i) =>
      path.steps.length > 0 ? fieldFor(pathText(fields, path), readers[i].field, path) : fields[path.column],
    ),
    metadata,
  );

  // The view, still shredded, is itself a table that can only be read whole.
  const table = await unshredded({
    ...stored,
    schema,
    async *read(request) {
      for await (const batch of readViewRows(stored, view, { ...request, columns }, options)) {
        const arrays = readers.map(({ extract }, i) =>
          arrayFor(schema.fields[i], extract(batch, columns), batch.numRows),
        );
        yield makeBatch(schema, arrays, batch.numRows);
      }
    },
  });
  async function* batches(): AsyncGenerator<RecordBatch> {
    const { chunkSize = DEFAULT_CHUNK.chunkSize, signal } = options;
    try {
      yield* table.read({
        ...DEFAULT_CHUNK,
        chunkSize,
        signal,
        columns: paths.map((_, index) => ({ index })),
        rows: [],
      });
    } catch (error) {
      throw located(error, stored.name);
    }
  }
  return { schema: table.schema, batches: batches() };
}

function fieldFor(name: string, { type, metadata }: Field, path: ColumnPath): Field {
  if (!hasAnyStep(path)) return new Field(name, type, true, metadata);
  return new Field(name, new List(new Field('item', type, true, metadata)), true);
}

function arrayFor({ type }: Field, { data, parents }: Extracted, numRows: number): Data {
  if (!parents) return data;
  const offsets = new Int32Array(numRows + 1);
  for (const parent of parents) offsets[parent + 1]++;
  for (let row = 0; row < numRows; row++) offsets[row + 1] += offsets[row];
  return new Data(type, 0, numRows, 0, [offsets], [data]);
}

async function* readViewRows(
  stored: Table,
  view: View,
  request: RowsRequest,
  { signal, onProgress }: ViewOptions,
): AsyncGenerator<RecordBatch> {
  const { sort = [] } = view;
  if (sort.length === 0 && !selectsAll(view)) return yield* readWhere(stored, view, { ...request, onProgress }, stored);
  if (sort.length === 0) {
    const rows = stored.numRows > 0 ? [{ start: 0, end: stored.numRows }] : [];
    return yield* counted(stored.read({ ...request, rows }), stored.numRows, onProgress);
  }
  const share =
    (from: number, to: number) =>
    ({ done, total }: Progress): void =>
      onProgress?.({ done: from + ((to - from) * done) / Math.max(1, total), total: 100 });
  const matches = selectsAll(view)
    ? undefined
    : await collectMatches(stored, view, { signal, onProgress: share(0, 10) });
  const { rows, isTruncated } = await sortRows(stored, sort, { matches, signal, onProgress: share(10, 20) });
  if (isTruncated) {
    const cause = `sorting all these rows would take more than ${SORT_MEMORY_LIMIT / 2 ** 20} MiB.`;
    throw new DataError('limit', `${cause} Filter them first, or leave them unsorted.`);
  }
  yield* counted(readInOrder(stored, rows, request), rows.length, share(20, 100));
}

async function* counted(
  batches: AsyncIterable<RecordBatch>,
  total: number,
  onProgress?: (progress: Progress) => void,
): AsyncGenerator<RecordBatch> {
  let done = 0;
  for await (const batch of batches) {
    yield batch;
    done += batch.numRows;
    onProgress?.({ done, total });
  }
}
