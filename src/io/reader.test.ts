import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memorySource } from '../../test/read.ts';
import { blobSource } from './blob.ts';
import { mergeRanges } from './ranges.ts';
import { joinPieces, ReadAhead } from './read-ahead.ts';
import { SourceReader } from './reader.ts';

const bytes = Uint8Array.from({ length: 5000 }, (_, i) => (i * 7) % 251);
const cost = { gap: 100, fullRead: 2000 };

test('nearby reads that are asked for together become one, and are then cached', async () => {
  const source = memorySource(bytes);
  const reader = new SourceReader(source, cost);
  const got = await Promise.all([150, 0, 3000].map((offset) => reader.read(offset, 80)));
  expect(got).toEqual([150, 0, 3000].map((offset) => bytes.subarray(offset, offset + 80)));
  expect(await reader.read(90, 20)).toEqual(bytes.subarray(90, 110));
  expect([source.reads, source.bytesRead]).toEqual([2, 310]);
});

test('scattered reads of a Blob each get their own bytes', async () => {
  const reader = new SourceReader(blobSource(new Blob([bytes])), cost);
  const offsets = Array.from({ length: 36 }, (_, i) => 4900 - 135 * i);
  const got = await Promise.all(offsets.map((offset) => reader.read(offset, 1 + (offset % 17))));
  expect(got).toEqual(offsets.map((offset) => bytes.subarray(offset, offset + 1 + (offset % 17))));
});

test('cancelling one read leaves its neighbour alone', async () => {
  const reader = new SourceReader(memorySource(bytes), cost);
  const results = await Promise.allSettled([reader.read(0, 10, AbortSignal.abort()), reader.read(10, 10)]);
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
});

test('a short read is an error, not zeros', async () => {
  const reader = new SourceReader({ name: 'short', size: 100, read: async () => new Uint8Array(3) }, cost);
  await expect(reader.read(0, 10)).rejects.toMatchObject({ code: 'io' });
  await expect(reader.read(95, 10)).rejects.toMatchObject({ code: 'corrupt' });
});

test('reading ahead gives the right bytes, whatever was expected', async () => {
  const ranges = fc.array(
    fc.tuple(fc.nat(4000), fc.nat(1000)).map(([start, length]) => ({ start, end: start + length })),
  );
  await fc.assert(
    fc.asyncProperty(ranges, ranges, async (expected, wanted) => {
      const ahead = new ReadAhead(new SourceReader(memorySource(bytes), cost), 256);
      ahead.expect(mergeRanges(expected.sort((a, b) => a.start - b.start)));
      ahead.prefetch();
      for (const { start, end } of wanted)
        expect(joinPieces(await ahead.read(start, end - start))).toEqual(bytes.subarray(start, end));
    }),
  );
});
