import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decoder } from '../../../test/codecs/decode.ts';
import { LZ4_FIXTURES, readFixture } from '../../../test/codecs/fixtures.ts';
import { expand, SHORT_STEPS, stepLists, writeLz4 } from '../../../test/codecs/lz77.ts';
import { noise, SAMPLES } from '../../../test/codecs/samples.ts';

const raw = await decoder('lz4-raw');
const hadoop = await decoder('lz4-hadoop');
const frame = await decoder('lz4-frame');

const ending = noise(12);
const block = writeLz4(SHORT_STEPS, ending);
const content = Buffer.concat([expand(SHORT_STEPS), ending]);

describe('a bare block', () => {
  test('agrees with copying byte by byte', () => {
    fc.assert(
      fc.property(stepLists(4, 65_535), fc.nat(300), (steps, last) => {
        const expected = Buffer.concat([expand(steps), noise(last)]);
        return raw(writeLz4(steps, noise(last)), expected.length).equals(expected);
      }),
    );
  });

  test.each([0, 71])('may not copy from distance %i after 70 bytes', (distance) => {
    expect(() => raw(writeLz4([{ ...SHORT_STEPS[0], distance }], ending), 200)).toThrow('the LZ4 data is malformed');
  });
});

describe("Parquet's deprecated LZ4", () => {
  const bigEndian = (value: number) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  const framed = (blocks: number) =>
    Buffer.concat([
      bigEndian(content.length * blocks),
      ...Array(blocks)
        .fill([bigEndian(block.length), block])
        .flat(),
    ]);

  test('reads several Hadoop frames, of one block or more', () => {
    const expected = Buffer.concat([content, content, content]);
    expect(hadoop(Buffer.concat([framed(1), framed(2)]), expected.length)).toEqual(expected);
  });

  test('reads an empty Hadoop frame, with or without a block', () => {
    expect(hadoop(Buffer.of(0, 0, 0, 0), 0)).toHaveLength(0);
    expect(hadoop(Buffer.of(0, 0, 0, 0, 0, 0, 0, 1, 0), 0)).toHaveLength(0);
  });

  test('falls back to a bare block and to an LZ4 frame', () => {
    expect(hadoop(block, content.length)).toEqual(content);
    expect(hadoop(readFixture('noise.lz4'), 300)).toEqual(SAMPLES.noise());
  });

  test('says that a cut Hadoop frame ends early', () => {
    expect(() => hadoop(framed(1).subarray(0, -1), content.length)).toThrow('ends early');
  });
});

describe('the frame format', () => {
  test.each(LZ4_FIXTURES)('reads $file', ({ file, sample }) => {
    const expected = SAMPLES[sample]();
    expect(frame(readFixture(file), expected.length).equals(expected)).toBe(true);
  });

  test('joins frames and passes over skippable ones', () => {
    const skippable = Buffer.of(0x53, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 7, 7);
    const input = Buffer.concat([readFixture('noise.lz4'), skippable, readFixture('prose.lz4')]);
    expect(frame(input, 20_000)).toEqual(Buffer.concat([SAMPLES.noise(), SAMPLES.prose()]));
  });

  test.each([
    ['header', 6],
    ['block', -9],
    ['content', -1],
  ])('verifies the %s checksum', (_, at) => {
    const input = readFixture('noise.lz4');
    input[(at + input.length) % input.length] ^= 1;
    expect(() => frame(input, 300)).toThrow('does not match its checksum');
  });
});
