// https://github.com/apache/parquet-format/blob/master/BloomFilter.md

import { getBit } from '../../../arrow/bitmap.ts';
import { Arena } from '../../../kernels/block.ts';
import type { Scalar, Zone } from '../../../table/zone-maps.ts';
import { loadParquetWasm } from '../kernels.ts';
import { BloomFilterHeader } from '../metadata/structs.ts';
import { ThriftReader } from '../thrift/reader.ts';
import type { ChunkQuestion } from './read.ts';
import { encodeScalar } from './scalars.ts';

const SALTS = [0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31];
const BLOCK_BYTES = 32;
/** A header takes about 16, and at least one block follows it. */
const HEADER_BYTES = 40;
/** With more values than this, some are all but sure to seem present. */
const MAX_VALUES = 256;

/** Reads the filter's header, and the one block that each value falls in. */
export async function readBloomZones({
  file: { reader },
  group,
  leaf,
  chunk,
  request,
}: ChunkQuestion): Promise<Zone[]> {
  const { bloomFilterOffset: offset = 0, bloomFilterLength: length = 0 } = chunk.meta;
  const { sought = [], signal } = request;
  if (offset <= 0 || sought.length === 0 || sought.length > MAX_VALUES) return [];
  // Where bytes are cheap, this read brings a small filter into the cache whole.
  const head = await reader.read(offset, Math.max(HEADER_BYTES, length <= reader.cost.gap ? length : 0), signal);
  const thrift = new ThriftReader(head, 'the Bloom filter');
  const { numBytes, algorithm, hash, compression } = thrift.read(BloomFilterHeader);
  if (!algorithm.splitBlock || !hash.xxHash || !compression.none || numBytes <= 0 || numBytes % BLOCK_BYTES) return [];
  if (length > 0 && length !== thrift.position + numBytes) return [];

  const wasm = await loadParquetWasm();
  async function lacks(value: Scalar): Promise<boolean> {
    const bytes = encodeScalar(leaf, value);
    if (!bytes) return false;
    const hashed = new Arena(wasm).use((arena) => wasm.kernels.xxhash64(arena.block().load(bytes), bytes.length));
    const index = Number(((BigInt.asUintN(64, hashed) >> 32n) * BigInt(numBytes / BLOCK_BYTES)) >> 32n);
    const block = await reader.read(offset + thrift.position + index * BLOCK_BYTES, BLOCK_BYTES, signal);
    const key = Number(BigInt.asIntN(32, hashed));
    return SALTS.some((salt, word) => !getBit(block, 32 * word + (Math.imul(key, salt) >>> 27)));
  }
  const answers = await Promise.all(sought.map(lacks));
  const absent = new Set(sought.filter((_, i) => answers[i]));
  return [{ unit: 'row group', rows: group.rows, mayContain: (value) => !absent.has(value) }];
}
