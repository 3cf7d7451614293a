import { expect, test } from 'vitest';
import { shareText } from './share-text.ts';

test('a share is never rounded to none or to all', () => {
  const shares = [0, 1, 1234, 50_000, 99_700, 99_999, 100_000].map((count) => shareText(count, 100_000));
  expect(shares).toEqual(['0%', '<0.1%', '1.2%', '50%', '99.7%', '>99.9%', '100%']);
});
