// The rows that are deleted from one file. Delta Lake and Iceberg store them alike.
// https://github.com/delta-io/delta/blob/master/PROTOCOL.md#deletion-vector-format
// https://iceberg.apache.org/puffin-spec/#deletion-vector-v1-blob-type

import { corrupt, overLimit, unsupported } from '../../errors.ts';
import { uintAt } from '../../formats/lance/bytes.ts';
import { loadParquetWasm } from '../../formats/parquet/kernels.ts';
import type { SourceReader } from '../../io/reader.ts';
import { crc32Of } from '../../kernels/whole.ts';
import { checkSize, MAX_PAGE_BYTES } from '../../limits.ts';
import { readRoaring } from '../snapshot/roaring.ts';

const MAGIC = 1681511377;
/** A length before the vector, and a checksum after it. */
export const FRAME_BYTES = 8;

/** `size` is that of the vector without its frame. */
export async function readDeletionVector(
  reader: SourceReader,
  { offset, size, cardinality }: { offset: number; size: number; cardinality: number },
  signal?: AbortSignal,
): Promise<Uint32Array> {
  checkSize('a deletion vector', size, MAX_PAGE_BYTES);
  const [framed, wasm] = await Promise.all([
    reader.read(offset, Math.max(0, size) + FRAME_BYTES, signal),
    loadParquetWasm(),
  ]);
  const view = new DataView(framed.buffer, framed.byteOffset, framed.length);
  if (view.getUint32(0) !== size) throw corrupt('the deletion vector is not of the size that the metadata says');
  const bytes = framed.subarray(4, -4);
  if (crc32Of(wasm, bytes) !== view.getInt32(4 + size))
    throw corrupt('the deletion vector does not match its checksum');
  return parseDeletionVector(bytes, cardinality);
}

/** A 32-bit Roaring bitmap for each value of the positions' upper 32 bits. */
export function parseDeletionVector(bytes: Uint8Array, cardinality: number): Uint32Array {
  const magic = uintAt(bytes, 0, 4);
  if (magic !== MAGIC) throw unsupported(`a deletion vector has the unknown format ${magic}`);
  const bitmaps = uintAt(bytes, 4, 8);
  if (bitmaps > 1 || (bitmaps === 1 && uintAt(bytes, 12, 4) > 0))
    throw overLimit('a deletion vector reaches past the limit of 2^32 rows in a file');
  checkSize('the list of deleted rows', 4 * cardinality, MAX_PAGE_BYTES);
  const rows = bitmaps === 0 ? new Uint32Array(0) : readRoaring(bytes.subarray(16), cardinality);
  if (rows.length < cardinality) throw corrupt('fewer rows are deleted than the metadata says');
  return rows;
}
