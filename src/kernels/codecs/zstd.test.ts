import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { blobValue, DuckDBInstance } from '@duckdb/node-api';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { decoder } from '../../../test/codecs/decode.ts';
import { readFixture, ZSTD_FIXTURES } from '../../../test/codecs/fixtures.ts';
import { littleEndian } from '../../../test/codecs/lz77.ts';
import { compressible, SAMPLES } from '../../../test/codecs/samples.ts';
import { ALL_MODES, modesOf } from '../../../test/codecs/zstd-modes.ts';

const decode = await decoder('zstd');
const MAGIC = Buffer.of(0x28, 0xb5, 0x2f, 0xfd);

/** A frame of compressed blocks, with no stated size. */
function frameOf(...blocks: number[][]) {
  const header = (block: number[]) => littleEndian((block.length << 3) | (block === blocks.at(-1) ? 5 : 4), 3);
  return Buffer.of(...MAGIC, 0, 0x50, ...blocks.flatMap((block) => [...header(block), ...block]));
}

/** The modes that the compressor seldom picks. */
const RARE_MODES = frameOf(
  // A run of three "x"; one sequence from constant tables: 2 literals, the latest distance (1), 4 bytes.
  [(3 << 3) | 1, 120, 1, 0b01010100, 2, 0, 1, 1],
  // "abcd", and the same sequence twice more.
  [4 << 3, 97, 98, 99, 100, 2, 0b11111100, 1],
  // "!", and no sequences.
  [1 << 3, 33, 0],
);

test('reads constant tables, their reuse, and a block of only literals', () => {
  expect(decode(RARE_MODES, 100).toString()).toBe('xxxxxxxabbbbbcddddd!');
});

test.each(ZSTD_FIXTURES)('reads $file', ({ file, sample }) => {
  const expected = SAMPLES[sample]();
  expect(decode(readFixture(file), expected.length).equals(expected)).toBe(true);
});

test('the fixtures hold every kind of block, literals and table', () => {
  const found = new Set([RARE_MODES, ...ZSTD_FIXTURES.map(({ file }) => readFixture(file))].flatMap(modesOf));
  expect(ALL_MODES.filter((mode) => !found.has(mode))).toEqual([]);
});

test('reads the pages that DuckDB writes, at any level', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'zstd-'));
  const database = await DuckDBInstance.create();
  const connection = await database.connect();
  onTestFinished(() => {
    connection.closeSync();
    database.closeSync();
    rmSync(folder, { recursive: true });
  });
  const path = join(folder, 'page.parquet');
  await fc.assert(
    fc.asyncProperty(compressible, fc.constantFrom(-5, 1, 3, 6, 9, 13, 19), async (content, level) => {
      const options = `compression zstd, compression_level ${level}, dictionary_size_limit 0`;
      await connection.run(`copy (select $1 as b) to '${path}' (${options})`, [blobValue(content)]);
      const sizes = await connection.runAndReadAll(`select total_compressed_size from parquet_metadata('${path}')`);
      const chunk = readFileSync(path).subarray(4, 4 + Number(sizes.getRows()[0][0]));
      const page = decode(chunk.subarray(chunk.indexOf(MAGIC)), content.length + 100);
      const value = Buffer.concat([Buffer.from(littleEndian(content.length, 4)), content]);
      return page.subarray(-value.length).equals(value);
    }),
  );
});

test('joins frames and passes over skippable ones', () => {
  const skippable = Buffer.of(0x50, 0x2a, 0x4d, 0x18, 1, 0, 0, 0, 7);
  const input = Buffer.concat([skippable, readFixture('prose.zst'), readFixture('times.zst'), skippable]);
  expect(decode(input, 30_000)).toEqual(Buffer.concat([SAMPLES.prose(), SAMPLES.times()]));
});

test('reads a block with more than 32,511 sequences', () => {
  // A run of literals; then every sequence is one literal and three bytes from the latest distance, which is 1.
  const count = 0x7f00 + 5;
  const block = [...littleEndian((count << 4) | 0b1101, 3), 120, 255, 5, 0, 0b01010100, 1, 0, 0, 1];
  expect(decode(frameOf(block), count * 4).equals(Buffer.alloc(count * 4, 120))).toBe(true);
});

test.each([
  ['a match in the frame before', [0, 1, 0b01010100, 0, 0, 0, 1]],
  ['the tables of the frame before', [8, 97, 1, 0b11111100, 0xff, 0xff, 0x7f]],
  ['the tree of the frame before', [0x13, 0x40, 0, 0x10, 0]],
])('a frame may not use %s', (_, block) => {
  const input = Buffer.concat([readFixture('prose.zst'), frameOf(block)]);
  expect(() => decode(input, 30_000)).toThrow('the Zstandard data is malformed');
});

test('verifies the checksum and the stated size', () => {
  const badChecksum = readFixture('sentence.zst');
  badChecksum[badChecksum.length - 1] ^= 1;
  expect(() => decode(badChecksum, 100)).toThrow('does not match its checksum');
  const badSize = readFixture('sentence.zst');
  badSize[5]++;
  expect(() => decode(badSize, 100)).toThrow('is malformed');
});

test('a frame that needs a dictionary is unsupported', () => {
  expect(() => decode(Buffer.of(...MAGIC, 0x21, 9, 0, 1, 0, 0), 10)).toThrow('cannot read');
});
