import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wasm } from '../../../test/codecs/decode.ts';
import { noise } from '../../../test/codecs/samples.ts';
import { Arena } from '../block.ts';

const hash = <T>(kernel: (src: number, length: number) => T, bytes: Buffer, skip = 0) =>
  new Arena(wasm).use((arena) => kernel(arena.block().load(bytes) + skip, bytes.length - skip));

test('crc32 agrees with zlib at any length and alignment', () => {
  const lengths = fc.oneof(fc.nat(40), fc.integer({ min: 9580, max: 9640 }), fc.nat(200_000));
  fc.assert(
    fc.property(lengths, fc.nat(15), fc.nat(), (length, skip, seed) => {
      const bytes = noise(length + skip, seed);
      expect(hash(wasm.kernels.crc32, bytes, skip)).toBe(crc32(bytes.subarray(skip)) | 0);
    }),
    { numRuns: 300 },
  );
});

test.each([
  ['', 0xef46db3751d8e999n],
  ['a', 0xd24ec4f1a98c6e5bn],
  ['abc', 0x44bc2cf5ad770999n],
  ['Nobody inspects the spammish repetition', 0xfbcea83c8a378bf1n],
])('xxhash64 of "%s" is the published value', (text, expected) => {
  expect(BigInt.asUintN(64, hash(wasm.kernels.xxhash64, Buffer.from(text)))).toBe(expected);
});
