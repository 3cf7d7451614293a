import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitRows } from './parts.ts';

test('the parts cover every row once, in order', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(5_000_000)), fc.integer({ min: 1, max: 32 }), (groups, count) => {
      const boundaries = groups.map((_, at) => groups.slice(0, at).reduce((sum, rows) => sum + rows, 0));
      const numRows = groups.reduce((sum, rows) => sum + rows, 0);
      const parts = splitRows({ numRows, boundaries }, count);
      expect([...parts.map(({ start }) => start), numRows]).toEqual([0, ...parts.map(({ end }) => end)]);
      expect(parts.every(({ start, end }) => start < end)).toBe(true);
    }),
  );
});

test('small groups are joined, and one huge group is cut', () => {
  const boundaries = Array.from({ length: 100 }, (_, group) => group * 10_000);
  expect(splitRows({ numRows: 1e6, boundaries }, 2).map(({ start }) => start)).toEqual([0, 500_000]);
  expect(splitRows({ numRows: 1e7, boundaries: [0] }, 4).map(({ start }) => start)).toEqual([0, 2.5e6, 5e6, 7.5e6]);
});
