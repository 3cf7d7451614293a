import { malformed, sizeAt, viewOf } from '../../arrow/flatbuffer.ts';
import { METADATA_V4, MessageKind } from '../../arrow/message.ts';
import { BUFFERS } from '../../arrow/storage.ts';
import { corrupt, unsupported } from '../../errors.ts';
import type { Range } from '../../io/ranges.ts';
import type { SourceReader } from '../../io/reader.ts';
import type { Column, Columns } from './columns.ts';
import type { BatchEntry } from './directory.ts';
import { readMessage } from './framing.ts';

const CODECS = ['lz4-frame', 'zstd'] as const;
export type IpcCodec = (typeof CODECS)[number];

/** Both a node and a buffer are described by two 64-bit numbers. */
const PAIR_BYTES = 16;

/** One column's array in one batch. */
export interface ArrayHeader {
  readonly length: number;
  /** Negative if the writer did not count. */
  readonly nullCount: number;
  /** Where they lie in the file, in the order of `BUFFERS`. */
  readonly buffers: readonly Range[];
}

export interface BatchHeader {
  readonly codec: IpcCodec | undefined;
  arrayOf(column: Column): ArrayHeader;
}

/** Checks that a batch fits `columns`. An array is checked when it is asked for, so damage stays in its column. */
export async function readHeader(
  reader: SourceReader,
  entry: BatchEntry,
  { all, roots }: Columns,
  signal?: AbortSignal,
): Promise<BatchHeader> {
  const { kind, header, version } = await readMessage(reader, entry, signal);
  const batch = kind === MessageKind.dictionary ? header.table(1) : header;
  if (!batch) throw malformed();
  const nodes = viewOf(batch.vector(1, PAIR_BYTES));
  const buffers = viewOf(batch.vector(2, PAIR_BYTES));
  const variadicCounts = viewOf(batch.vector(4, 8));
  // Before version 5, unions and runs had a validity buffer.
  const spare = ({ storage }: Column): number => Number(version === METADATA_V4 && /union|run-end/.test(storage));

  const firstBuffers = [0];
  let views = 0;
  for (const column of all) {
    let count = BUFFERS[column.storage].length + spare(column);
    if (column.storage === 'views') {
      if (8 * views >= variadicCounts.byteLength) throw malformed();
      count += sizeAt(variadicCounts, 8 * views++);
    }
    firstBuffers.push(firstBuffers[column.node] + count);
  }
  if (nodes.byteLength !== all.length * PAIR_BYTES || buffers.byteLength !== firstBuffers[all.length] * PAIR_BYTES) {
    throw corrupt('the batch does not have the arrays that the schema describes');
  }
  if (roots.some(({ node }) => sizeAt(nodes, node * PAIR_BYTES) !== entry.rows.end - entry.rows.start)) {
    throw corrupt('a column is not as long as its batch');
  }

  function arrayOf(column: Column): ArrayHeader {
    const at = column.node * PAIR_BYTES;
    const [length, nullCount] = [sizeAt(nodes, at), Number(nodes.getBigInt64(at + 8, true))];
    if (spare(column) && nullCount > 0) throw unsupported('a union has nulls of its own, as before Arrow 1.0');
    const ranges: Range[] = [];
    for (let i = firstBuffers[column.node] + spare(column); i < firstBuffers[column.node + 1]; i++) {
      const start = entry.body + sizeAt(buffers, i * PAIR_BYTES);
      const end = start + sizeAt(buffers, i * PAIR_BYTES + 8);
      if (end > entry.end && end > start) throw corrupt('a buffer lies outside its batch');
      ranges.push({ start, end });
    }
    return { length, nullCount, buffers: ranges };
  }

  const compression = batch.table(3);
  const codec = compression && CODECS[compression.uint8(0)];
  if (compression && (!codec || compression.uint8(1) !== 0)) {
    throw unsupported('the batch is compressed in a way that Marquetry does not know');
  }
  return { codec, arrayOf };
}
