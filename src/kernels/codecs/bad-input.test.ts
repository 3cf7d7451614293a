import { brotliCompressSync, constants, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { damaged, decoder } from '../../../test/codecs/decode.ts';
import { readFixture } from '../../../test/codecs/fixtures.ts';
import { expand, SHORT_STEPS, writeLz4, writeSnappy } from '../../../test/codecs/lz77.ts';
import { SAMPLES } from '../../../test/codecs/samples.ts';
import type { Codec } from '../decompress.ts';

const prose = SAMPLES.prose();
const steps = expand(SHORT_STEPS);
const lz4 = writeLz4(SHORT_STEPS, Buffer.alloc(0));
const hadoopHeader = Buffer.from(Uint32Array.of(steps.length, lz4.length).buffer).swap32();

interface Case {
  name: string;
  codec: Codec;
  input: Buffer;
  content: Buffer;
  hasChecksum?: boolean;
  isText?: boolean;
}

const CASES: Case[] = [
  { name: 'Snappy', codec: 'snappy', input: writeSnappy(SHORT_STEPS), content: steps },
  { name: 'Snappy as text', codec: 'snappy', input: writeSnappy(SHORT_STEPS), content: steps, isText: true },
  { name: 'Hadoop LZ4', codec: 'lz4-hadoop', input: Buffer.concat([hadoopHeader, lz4]), content: steps },
  { name: 'an LZ4 frame', codec: 'lz4-frame', input: readFixture('prose.lz4'), content: prose, hasChecksum: true },
  { name: 'gzip', codec: 'gzip', input: gzipSync(prose), content: prose, hasChecksum: true },
  { name: 'stored gzip', codec: 'gzip', input: gzipSync(steps, { level: 0 }), content: steps, hasChecksum: true },
  { name: 'zlib', codec: 'gzip', input: deflateSync(steps, { strategy: constants.Z_FIXED }), content: steps },
  { name: 'Zstandard', codec: 'zstd', input: readFixture('prose.zst'), content: prose, hasChecksum: true },
  { name: 'Zstandard blocks', codec: 'zstd', input: readFixture('prose-small-blocks.zst'), content: prose },
  { name: 'Zstandard integers', codec: 'zstd', input: readFixture('times.zst'), content: SAMPLES.times() },
  { name: 'a Zstandard counter', codec: 'zstd', input: readFixture('counter.zst'), content: SAMPLES.counter() },
  { name: 'Brotli', codec: 'brotli', input: brotliCompressSync(steps), content: steps },
];

describe.each(CASES)('$name', ({ codec, input, content, hasChecksum, isText }) => {
  test('ends early wherever it is cut', async () => {
    const decode = await decoder(codec, { isText });
    // One zero byte is a whole LZ4 block, the empty one.
    for (let length = input[0] === 0 ? 2 : 1; length < input.length; length++) {
      expect(() => decode(input.subarray(0, length), content.length), `at ${length}`).toThrow('ends early');
    }
  });

  test('is refused by an output that is too small, and fits a larger one', async () => {
    const decode = await decoder(codec, { isText });
    for (const capacity of [0, 1, 100, content.length >> 1, content.length - 17, content.length - 1]) {
      expect(() => decode(input, capacity)).toThrow('is longer than its stated size');
    }
    expect(decode(input, content.length + 1000).equals(content)).toBe(true);
  });

  test('stays within its buffers when damaged', async () => {
    let refused = 0;
    for await (const { output } of damaged(codec, input, content.length, 2000)) {
      if (!output) refused++;
      else if (hasChecksum) expect(output.equals(content)).toBe(true);
    }
    // One copy in eight is also cut short. Without a checksum, other damage may only change the bytes.
    expect(refused).toBeGreaterThan(2000 / 8);
  });
});

test('uncompressed data is copied if it fits', async () => {
  const decode = await decoder('none');
  expect(decode(prose, prose.length)).toEqual(prose);
  expect(() => decode(prose, 5)).toThrow('the uncompressed data is longer than its stated size');
});

test.each(['snappy', 'gzip', 'zstd', 'brotli', 'lz4-raw'] as const)(
  'no bytes of %s are an empty page',
  async (codec) => {
    expect((await decoder(codec))(Buffer.alloc(0), 0)).toHaveLength(0);
  },
);
