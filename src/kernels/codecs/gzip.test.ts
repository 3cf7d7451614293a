import { constants, crc32, deflateRawSync, deflateSync, gunzipSync, gzipSync, inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damaged, decoder } from '../../../test/codecs/decode.ts';
import { littleEndian } from '../../../test/codecs/lz77.ts';
import { compressible, noise, SAMPLES } from '../../../test/codecs/samples.ts';

const decode = await decoder('gzip');
const prose = SAMPLES.prose();

const settings = fc.record({
  level: fc.nat(9),
  memLevel: fc.integer({ min: 1, max: 9 }),
  strategy: fc.constantFrom(0, 0, constants.Z_FILTERED, constants.Z_HUFFMAN_ONLY, constants.Z_RLE, constants.Z_FIXED),
});

const trailer = (content: Buffer) => Buffer.of(...littleEndian(crc32(content), 4), ...littleEndian(content.length, 4));

test('reads what zlib writes, at every level and strategy and in both wrappers', () => {
  fc.assert(
    fc.property(compressible, settings, fc.constantFrom(gzipSync, deflateSync), (content, options, compress) =>
      decode(compress(content, options), content.length).equals(content),
    ),
    { numRuns: 200 },
  );
});

test('reads codes of the greatest length', () => {
  const runs = Array.from({ length: 18 }, (_, byte) => Buffer.alloc(Math.round(1.65 ** byte), byte));
  const content = Buffer.concat(runs);
  const input = gzipSync(content, { strategy: constants.Z_HUFFMAN_ONLY, memLevel: 9 });
  expect(decode(input, content.length).equals(content)).toBe(true);
});

test('joins members, and allows zeros after them', () => {
  const input = Buffer.concat([gzipSync(prose), gzipSync(''), gzipSync('and more'), Buffer.alloc(5)]);
  expect(decode(input, 20_000).toString()).toBe(`${prose}and more`);
});

test('passes over the extra field, name and comment, and verifies the CRC of the header', () => {
  const header = Buffer.from('\x1f\x8b\x08\x1e\0\0\0\0\0\x03\x04\0ab\0\0name\0comment\0', 'latin1');
  const member = (crc: number) =>
    Buffer.concat([header, Buffer.from(littleEndian(crc, 2)), deflateRawSync(prose), trailer(prose)]);
  expect(gunzipSync(member(crc32(header)))).toEqual(prose);
  expect(decode(member(crc32(header)), prose.length)).toEqual(prose);
  expect(() => decode(member(crc32(header) ^ 1), prose.length)).toThrow('does not match its checksum');
});

test.each([
  ['CRC', gzipSync, 8],
  ['size', gzipSync, 4],
  ['Adler-32', deflateSync, 1],
])('verifies the %s', (_, compress, fromEnd) => {
  const input = compress(prose);
  input[input.length - fromEnd] ^= 1;
  expect(() => decode(input, prose.length)).toThrow('the gzip data does not match its checksum');
});

test('a preset dictionary is unsupported', () => {
  expect(() => decode(deflateSync(prose, { dictionary: noise(50) }), prose.length)).toThrow('cannot read');
});

test('a damaged stream that zlib can still read gives what zlib gives', async () => {
  let compared = 0;
  for await (const { bytes } of damaged('none', deflateRawSync(prose), prose.length, 2000)) {
    const member = memberOf(bytes);
    if (!member) continue;
    expect(decode(member.input, member.content.length).equals(member.content)).toBe(true);
    compared++;
  }
  expect(compared).toBeGreaterThan(100);
});

/** Wraps a stream with the checksum of what zlib makes of it. */
function memberOf(stream: Buffer) {
  try {
    const { buffer: content, engine } = inflateRawSync(stream, { info: true });
    const header = gzipSync('').subarray(0, 10);
    return { content, input: Buffer.concat([header, stream.subarray(0, engine.bytesWritten), trailer(content)]) };
  } catch {
    return undefined;
  }
}
