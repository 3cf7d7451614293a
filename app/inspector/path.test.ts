import { expect, test } from 'vitest';
import { plainValue } from '../../test/plain-value.ts';
import { pathText } from './path.ts';

test.each([
  ['event.items[0].qty', ['event', 'items', 0, 'qty']],
  ['"a.b"."say ""hi"""."In"."0"', ['a.b', 'say "hi"', 'In', '0']],
  ["tags['it''s'][7]", ['tags', { key: plainValue("it's") }, { key: plainValue(7) }]],
])('a path is written as %s', (text, path) => {
  expect(pathText(path)).toBe(text);
});
