// While matches are few, the values that a filter has decoded are kept, so that their pages need not be read again.

import { type Data, DataType, type RecordBatch } from 'apache-arrow';
import { makeBatch, schemaOf } from '../../arrow/batch.ts';
import { concat } from '../../arrow/concat.ts';
import { copyRows } from '../../arrow/gather.ts';
import { take } from '../../arrow/take.ts';
import { withoutDictionary } from '../../arrow/take-indices.ts';
import { type Projection, projectFields } from '../../table/projection.ts';
import type { ReadRequest, Table } from '../../table/table.ts';

type Request = Pick<ReadRequest, 'columns' | 'chunkBytes'>;

/** Where more of a batch match, its values would soon be too many. */
const MAX_SHARE = 1 / 8;

export class TestedValues {
  readonly #output: Table;
  readonly #request: Request;
  /** By a column's position. Undefined once they have been given up. */
  #parts: Map<number, Data[]> | undefined = new Map();
  #bytes = 0;

  constructor(output: Table, request: Request) {
    this.#output = output;
    this.#request = request;
  }

  add({ data }: RecordBatch, columns: readonly Projection[], mask: Uint8Array): void {
    const rows: number[] = [];
    for (let row = mask.indexOf(1); row >= 0 && this.#parts; row = mask.indexOf(1, row + 1)) {
      if (rows.push(row) > MAX_SHARE * mask.length + 1) this.#parts = undefined;
    }
    if (!this.#parts || rows.length === 0) return;
    for (const [place, { index }] of columns.entries()) {
      const { type } = this.#output.schema.fields[index];
      const isFlat = !type.children && !DataType.isDictionary(type);
      if (!isFlat || !this.#request.columns.some((wanted) => wanted.index === index)) continue;
      const values = withoutDictionary(take(data.children[place], Int32Array.from(rows)));
      this.#parts
        .set(index, this.#parts.get(index) ?? [])
        .get(index)
        ?.push(values);
      this.#bytes += values.byteLength;
    }
    if (this.#bytes > this.#request.chunkBytes) this.#parts = undefined;
  }

  /** The batches of the matches so far. `read` gives the columns that are not at hand. */
  async *batches(read: (columns: readonly Projection[]) => AsyncIterable<RecordBatch>): AsyncGenerator<RecordBatch> {
    const { columns } = this.#request;
    const held = new Map([...(this.#parts ?? [])].map(([index, parts]) => [index, concat(parts)]));
    if (held.size === 0) return yield* read(columns);
    const { fields, metadata } = this.#output.schema;
    const ownFields = projectFields(fields, columns);
    let start = 0;
    for await (const { schema, data, numRows } of read(columns.filter(({ index }) => !held.has(index)))) {
      let next = 0;
      const all = columns.map(({ index }, i) => {
        const own = held.get(index);
        return own
          ? { field: ownFields[i], array: copyRows(own, start, start + numRows) }
          : { field: schema.fields[next], array: data.children[next++] };
      });
      yield makeBatch(
        schemaOf(all, metadata),
        all.map(({ array }) => array),
        numRows,
      );
      start += numRows;
    }
  }
}
