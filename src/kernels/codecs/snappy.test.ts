import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decoder } from '../../../test/codecs/decode.ts';
import { expand, SHORT_STEPS, stepLists, writeSnappy } from '../../../test/codecs/lz77.ts';

describe.each(['numbers', 'text'])('the loop for %s', async (kind) => {
  const decode = await decoder('snappy', { isText: kind === 'text' });

  test('every form of literal and copy agrees with copying byte by byte', () => {
    fc.assert(
      fc.property(stepLists(1, 200_000), fc.boolean(), (steps, widest) => {
        const expected = expand(steps);
        return decode(writeSnappy(steps, widest), expected.length).equals(expected);
      }),
    );
  });

  test('a copy repeats every short distance for every length', () => {
    for (let distance = 1; distance <= 40; distance++) {
      const literals = SHORT_STEPS[0].literals;
      const steps = Array.from({ length: 64 }, (_, index) => ({ literals, distance, length: index + 1 }));
      expect(decode(writeSnappy(steps), 10_000).equals(expand(steps))).toBe(true);
    }
  });

  test.each([
    ['distance 0', 0],
    ['a distance before the output', 71],
  ])('a copy from %s is refused', (_, distance) => {
    const first = { ...SHORT_STEPS[0], distance };
    expect(() => decode(writeSnappy([first]), 10_000)).toThrow('the Snappy data is malformed');
    expect(() => decode(writeSnappy([first, ...SHORT_STEPS]), 10_000)).toThrow('the Snappy data is malformed');
  });

  test('elements must add up to the size in the preamble', () => {
    expect(() => decode(Buffer.of(3, 4, 97, 98), 10)).toThrow('ends early');
    expect(() => decode(Buffer.of(1, 4, 97, 98), 10)).toThrow('is longer than its stated size');
  });

  test('a literal of 4 GiB does not wrap around', () => {
    expect(() => decode(Buffer.of(1, 0xfc, 255, 255, 255, 255, 0, 97), 10)).toThrow('ends early');
  });
});
