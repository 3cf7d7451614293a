import type { RecordBatch, Schema } from 'apache-arrow';
import { joinPieces } from '../../../io/read-ahead.ts';
import { utf8 } from '../../../io/utf8.ts';
import { bytesOf } from '../arrays.ts';
import { MAGIC, PAGE_LAYOUT } from '../file.ts';
import { ColumnEncoding, ColumnMetadata, FileDescriptor, type PageMessage, type StoredEncoding } from '../messages.ts';
import { encode, type Given, type ValueOf } from '../protobuf.ts';
import { bytesIn, type Entries, entriesOf, joinEntries } from './entries.ts';
import { encodePages } from './page.ts';
import { type LanceOptions, type LeafPlan, planFile } from './plan.ts';

interface ColumnState {
  readonly leaf: LeafPlan;
  /** `Page` messages. */
  readonly pages: Given<ValueOf<typeof PageMessage>>[];
  rowsWritten: number;
  waiting: Entries[];
  waitingBytes: number;
}

const ALIGNMENT = 64;
const PAGE_BYTES = { least: 32 * 2 ** 10, most: 8 * 2 ** 20, allColumns: 48 * 2 ** 20 };
/** What holding one batch's part of a column costs beyond its values. */
const PART_BYTES = 1024;

const direct = (typeUrl: string, value: Uint8Array): Given<ValueOf<typeof StoredEncoding>> => ({
  direct: { encoding: { typeUrl, value } },
});

const u64s = (values: readonly number[]): Uint8Array => bytesIn(BigUint64Array.from(values, BigInt));

/** Writes a Lance 2.1 file. A field that it cannot write is refused before the first byte. */
export async function* writeLance(
  schema: Schema,
  batches: AsyncIterable<RecordBatch>,
  options: LanceOptions = {},
): AsyncIterable<Uint8Array> {
  const { fields, leaves } = planFile(schema, options);
  const columns = leaves.map(
    (leaf): ColumnState => ({ leaf, pages: [], rowsWritten: 0, waiting: [], waitingBytes: 0 }),
  );
  const pageBytes = Math.max(PAGE_BYTES.least, Math.min(PAGE_BYTES.most, PAGE_BYTES.allColumns / columns.length));
  let [position, numRows] = [0, 0];

  /** Gives the buffers, each aligned, and returns their positions. */
  function* put(buffers: readonly Uint8Array[]): Generator<Uint8Array, number[]> {
    const positions: number[] = [];
    for (const buffer of buffers) {
      positions.push(position);
      const padding = new Uint8Array(-buffer.length & (ALIGNMENT - 1));
      position += buffer.length + padding.length;
      yield* [buffer, padding].filter(({ length }) => length > 0);
    }
    return positions;
  }

  function* flush(column: ColumnState): Generator<Uint8Array> {
    if (column.waiting.length === 0) return;
    const entries = joinEntries(column.waiting);
    column.waiting = [];
    column.waitingBytes = 0;
    for (const { rows, layout, buffers } of encodePages(entries, column.leaf)) {
      const sizes = buffers.map(({ length }) => length);
      const positions = yield* put(buffers);
      column.pages.push({
        bufferOffsets: positions,
        bufferSizes: sizes,
        length: rows,
        encoding: direct(PAGE_LAYOUT, layout),
        priority: BigInt(column.rowsWritten),
      });
      column.rowsWritten += rows;
    }
  }

  for await (const batch of batches) {
    if (batch.numRows === 0) continue;
    numRows += batch.numRows;
    for (const column of columns) {
      const entries = entriesOf(batch.data.children[column.leaf.column], column.leaf);
      column.waiting.push(entries);
      column.waitingBytes += bytesOf(entries.values) + 4 * entries.def.length + PART_BYTES;
      if (column.waitingBytes >= pageBytes) yield* flush(column);
    }
  }
  for (const column of columns) yield* flush(column);

  const descriptor = encode(FileDescriptor, { schema: { fields, metadata: schema.metadata }, length: numRows });
  const [descriptorAt] = yield* put([descriptor]);
  const plain = direct('/lance.encodings.ColumnEncoding', encode(ColumnEncoding, { values: new Uint8Array(0) }));
  const messages = columns.map(({ pages }) => encode(ColumnMetadata, { encoding: plain, pages }));
  yield tailOf(position, messages, [descriptorAt, descriptor.length]);
}

/** The columns' messages, the tables of where they and the descriptor lie, and the footer. */
function tailOf(start: number, columns: readonly Uint8Array[], descriptor: readonly number[]): Uint8Array {
  let end = start;
  const places = columns.flatMap(({ length }) => {
    end += length;
    return [end - length, length];
  });
  return joinPieces([
    ...columns,
    u64s([...places, ...descriptor, start, end, end + 16 * columns.length]),
    bytesIn(Uint32Array.of(1, columns.length)),
    bytesIn(Uint16Array.of(2, 1)),
    utf8(MAGIC),
  ]);
}
