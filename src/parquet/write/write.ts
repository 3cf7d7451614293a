import type { RecordBatch, Schema } from 'apache-arrow';
import { DataError } from '../../errors.ts';
import { hasVariant } from '../../variant/field.ts';
import { ChunkBuilder } from './chunk.ts';
import { FileLayout } from './layout.ts';
import { splitLeaves } from './levels.ts';
import { leafPlans, type Plan, planColumns } from './plan.ts';
import type { ShreddingChoice } from './variants.ts';
import { loadWriteWasm, Workbench } from './workbench.ts';

export interface ParquetOptions {
  /** How Variants are stored: `false` for whole, or schemas as text by column. Those not named are inferred. */
  readonly shredding?: ShreddingChoice;
  /** About the most bytes in a row group, before compression. One row group is held in memory at a time. */
  readonly rowGroupBytes?: number;
}

const ROW_GROUP_BYTES = 128 * 2 ** 20;
const ROW_GROUP_ROWS = 2 ** 20;
/** A large batch is added in parts of this share of a row group, which bounds how far one overshoots. */
const PART_SHARE = 1 / 8;

/** Gives no byte before the first row group is complete, so a type that Parquet cannot hold is refused first. */
export async function* writeParquet(
  schema: Schema,
  batches: AsyncIterable<RecordBatch>,
  { shredding = {}, rowGroupBytes = ROW_GROUP_BYTES }: ParquetOptions = {},
): AsyncGenerator<Uint8Array> {
  if (!(rowGroupBytes > 0)) throw new DataError('query', `rowGroupBytes must be above 0, not ${rowGroupBytes}.`);
  if (!schema.fields.some(hasVariant) && Object.keys(shredding).length === 0) {
    yield* writeAsGiven(schema, batches, rowGroupBytes);
    return;
  }
  const { withShredding } = await import('./variants.ts');
  yield* withShredding(schema, batches, shredding, (...shredded) => writeAsGiven(...shredded, rowGroupBytes));
}

async function* writeAsGiven(
  schema: Schema,
  batches: AsyncIterable<RecordBatch>,
  rowGroupBytes: number,
): AsyncGenerator<Uint8Array> {
  const columns = planColumns(schema.fields);
  const bench = new Workbench(await loadWriteWasm());
  const layout = new FileLayout();
  let group: RowGroupBuilder | undefined;
  try {
    for await (const batch of batches) {
      const partRows = Math.max(1, Math.floor((batch.numRows * rowGroupBytes * PART_SHARE) / batch.data.byteLength));
      for (let row = 0; row < batch.numRows; ) {
        group ??= new RowGroupBuilder(bench, columns);
        const rows = Math.min(batch.numRows - row, partRows, ROW_GROUP_ROWS - group.rows);
        group.add(batch, row, rows);
        row += rows;
        if (group.rows < ROW_GROUP_ROWS && group.size < rowGroupBytes) continue;
        yield* group.finish(layout);
        group = undefined;
      }
    }
    if (group) yield* group.finish(layout);
    yield* layout.end(columns, schema.metadata);
  } finally {
    group?.release();
    bench.release();
  }
}

class RowGroupBuilder {
  rows = 0;
  readonly #columns: readonly Plan[];
  readonly #chunks: ChunkBuilder[];

  constructor(bench: Workbench, columns: readonly Plan[]) {
    this.#columns = columns;
    this.#chunks = columns.flatMap(leafPlans).map((leaf) => new ChunkBuilder(bench, leaf));
  }

  get size(): number {
    return this.#chunks.reduce((sum, chunk) => sum + chunk.size, 0);
  }

  add({ data: { children }, numRows }: RecordBatch, start: number, rows: number): void {
    if (children.length !== this.#columns.length)
      throw new TypeError(`A batch has ${children.length} columns, where the schema has ${this.#columns.length}.`);
    let next = 0;
    for (const [i, column] of this.#columns.entries()) {
      const data = rows === numRows && children[i].length === rows ? children[i] : children[i].slice(start, rows);
      for (const leaf of splitLeaves(column, data)) this.#chunks[next++].add(leaf, rows);
    }
    this.rows += rows;
  }

  finish(layout: FileLayout): Iterable<Uint8Array> {
    const chunks = this.#chunks.map((chunk) => chunk.finish());
    return layout.rowGroup(chunks, this.rows);
  }

  release(): void {
    for (const chunk of this.#chunks) chunk.release();
  }
}
