import { brotliCompressSync, constants } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decoder } from '../../../test/codecs/decode.ts';
import { compressible, noise } from '../../../test/codecs/samples.ts';

const decode = await decoder('brotli');

const compress = (content: Buffer, quality: number) =>
  brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_QUALITY]: quality } });

test('reads what the reference encoder writes', () => {
  fc.assert(
    fc.property(compressible, fc.nat(9), (content, quality) =>
      decode(compress(content, quality), content.length).equals(content),
    ),
    { numRuns: 30 },
  );
});

test('reads a page of several megabytes', () => {
  const content = Buffer.concat([noise(1_500_000), Buffer.alloc(3_000_000, 'abc'), noise(500_000, 2, 16)]);
  expect(decode(compress(content, 2), content.length).equals(content)).toBe(true);
});

test('stops a small input that would grow far past the capacity', () => {
  expect(() => decode(compress(Buffer.alloc(2 ** 26), 2), 1000)).toThrow('is longer than its stated size');
});
