// The rows and columns that a view shows, as one stream.

import { Field, List, type RecordBatch, type Schema } from 'apache-arrow';
import { makeBatch, makeSchema } from '../arrow/batch.ts';
import { type ChoiceOptions, type RowChoice, readChosenRows } from '../compute/chosen-rows.ts';
import { planQuery } from '../compute/filter/plan.ts';
import { byRow, pathReader } from '../compute/path-reader.ts';
import { located } from '../errors.ts';
import { pathText } from '../paths/text.ts';
import { type ColumnPath, hasAnyStep, wholeColumn } from '../table/path.ts';
import { projectionOf } from '../table/projection.ts';
import { chunkBytesFor, DEFAULT_CHUNK, type Table } from '../table/table.ts';
import { unshredded } from '../variant/unshredded.ts';

/** Plain data. */
export interface View extends RowChoice {
  /** By default every column. A path with `[*]` becomes a list. */
  readonly columns?: readonly ViewColumn[];
}

export interface ViewColumn extends ColumnPath {
  /** By default a column's own, or a path's text. */
  readonly name?: string;
}

export interface ViewOptions extends ChoiceOptions {
  /** The most rows in a batch. */
  readonly chunkSize?: number;
  readonly keepsShredding?: boolean;
  readonly signal?: AbortSignal;
}

export interface ViewStream {
  readonly schema: Schema;
  /** Can be read once. */
  readonly batches: AsyncIterable<RecordBatch>;
}

/** All the rows of a view, in its order, with Variants unshredded. `stored` has had its rows counted. */
export async function readView(stored: Table, view: View, options: ViewOptions = {}): Promise<ViewStream> {
  const { fields, metadata } = stored.schema;
  const paths: readonly ViewColumn[] = view.columns ?? fields.map((_, column) => wholeColumn(column));
  // A bad filter is reported before the caller has begun to write anything.
  await planQuery(stored.schema, view);
  const readers = await Promise.all(paths.map((path) => pathReader(stored.schema, path)));
  const columns = projectionOf(readers.flatMap(({ needs }) => needs));
  const schema = makeSchema(
    paths.map((path, i) => {
      const field =
        path.steps.length > 0 ? fieldFor(pathText(fields, path), readers[i].field, path) : fields[path.column];
      return path.name === undefined ? field : field.clone({ name: path.name });
    }),
    metadata,
  );

  // The view, still shredded, is itself a table that can only be read whole.
  const shredded: Table = {
    ...stored,
    schema,
    async *read(request) {
      for await (const batch of readChosenRows(stored, stored, view, { ...request, columns }, options)) {
        const arrays = readers.map(({ extract }, i) =>
          byRow(extract(batch, columns), schema.fields[i].type, batch.numRows),
        );
        yield makeBatch(schema, arrays, batch.numRows);
      }
    },
  };
  const table = options.keepsShredding ? shredded : await unshredded(shredded);
  async function* batches(): AsyncGenerator<RecordBatch> {
    const { chunkSize = DEFAULT_CHUNK.chunkSize, signal } = options;
    try {
      yield* table.read({
        chunkBytes: chunkBytesFor(paths.length),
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
