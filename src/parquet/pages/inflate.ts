import { corrupt } from '../../errors.ts';
import { writePieces } from '../../io/read-ahead.ts';
import type { Block } from '../../kernels/block.ts';
import { type Decompress, decompressor } from '../../kernels/decompress.ts';
import type { Span } from '../encodings/decoder.ts';
import type { ParquetFile } from '../file.ts';
import type { ParquetWasm } from '../kernels.ts';
import { type Chunk, codecOf } from '../metadata/chunk.ts';
import { PageType } from '../metadata/enums.ts';
import type { Workspace } from '../workspace.ts';
import type { RawPage } from './header.ts';

export interface Compression {
  readonly decompress: Decompress;
  /** Arrow's C++ writer, before its version 3, called every v2 page uncompressed and compressed it all the same. */
  readonly ignoresPageFlag: boolean;
}

export async function compressionOf(
  file: ParquetFile,
  chunk: Chunk,
  wasm: ParquetWasm,
): Promise<Compression | undefined> {
  const codec = codecOf(chunk);
  if (codec === 'none') return undefined;
  const ignoresPageFlag = file.metadata.createdBy?.startsWith('parquet-cpp version 1.') ?? false;
  return { decompress: await decompressor(wasm, codec), ignoresPageFlag };
}

/** Copies a page into wasm, checks its CRC and decompresses it into `target`. */
export function inflatePage(
  workspace: Workspace,
  { header, body }: RawPage,
  compression: Compression | undefined,
  target: Block,
  isText: boolean,
): Span {
  const { wasm, scratch } = workspace;
  const { compressedSize, uncompressedSize, crc } = header;
  const v2 = header.type === PageType.dataV2 ? header.dataV2 : undefined;
  // A v2 page never compresses its levels, and may say the same of its values.
  const levelBytes = v2 ? v2.repetitionBytes + v2.definitionBytes : 0;
  if (
    v2 &&
    (v2.repetitionBytes < 0 || v2.definitionBytes < 0 || levelBytes > Math.min(compressedSize, uncompressedSize))
  ) {
    throw corrupt('the levels are longer than their page');
  }
  const isCompressed =
    compression && (v2?.isCompressed !== false || compression.ignoresPageFlag) && compressedSize > levelBytes;

  const stored = (isCompressed ? scratch.compressed : target).reserve(compressedSize);
  writePieces(body, wasm.bytes, stored);
  if (crc !== undefined && (wasm.kernels.crc32(stored, compressedSize) | 0) !== (crc | 0)) {
    throw corrupt('the page does not match its CRC checksum');
  }
  if (!isCompressed) return { address: stored, length: compressedSize };

  const address = target.reserve(uncompressedSize);
  wasm.bytes.copyWithin(address, stored, stored + levelBytes);
  const size = compression.decompress(
    stored + levelBytes,
    compressedSize - levelBytes,
    address + levelBytes,
    uncompressedSize - levelBytes,
    isText,
  );
  return { address, length: levelBytes + size };
}
