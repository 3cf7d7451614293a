import { expect, test } from 'vitest';
import { partsOf } from './parts.ts';

const M = 1_000_000;

test.each([
  ['three groups for two workers', 3 * M, [0, M, 2 * M], false, [0, M, 2 * M, 2.5 * M, 3 * M]],
  ['one large group', 10 * M, [0], false, [0, 5 * M, 10 * M]],
  ['one large group on a host', 10 * M, [0], true, [0, 10 * M]],
  ['a small file', 5000, [0, 1000], false, [0, 5000]],
  ['no rows', 0, [], false, [0]],
])('the parts of %s', (_, numRows, boundaries, isRemote, edges) => {
  const parts = edges.slice(1).map((end, i) => ({ start: edges[i], end }));
  expect(partsOf({ numRows, boundaries }, 2, isRemote)).toEqual(parts);
});
