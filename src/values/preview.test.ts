import { Field } from 'apache-arrow';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { anyType, randomData } from '../../test/arrow-arbitraries.ts';
import { plainValue } from '../../test/plain-value.ts';
import { preview } from './preview.ts';
import { valueAt } from './read.ts';

test.each([
  [{ kind: 'buy', items: [1, 2] }, 80, '{kind: "buy", items: [1, 2]}'],
  [{ kind: 'buy', items: [1, 2, 3, 4, 5] }, 32, '{kind: "buy", items: [1, 2, …]}'],
  [{ 'a b': 'x\n"y"', none: null }, 80, '{"a b": "x\\n\\"y\\"", none: null}'],
  [['a long piece of text'], 12, '["a long …"]'],
  [[123456789, 123456789], 18, '[123456789, …]'],
  ['say "hi"\n', 80, 'say "hi"\n'],
  ['😀😀😀', 4, '😀…'],
  [{ bytes: new Uint8Array(999), path: 'a.png' }, 80, '{bytes: 999 B · 00 00 00 00…, path: "a.png"}'],
  [Uint8Array.of(0, 255), 80, '2 B · 00 ff'],
  [new Uint8Array(1_500_000), 19, '1.5 MB · 00 00 00…'],
])('case %#: the preview keeps brackets, whole numbers and whole characters', (data, maxChars, text) => {
  expect(preview(plainValue(data), maxChars)).toBe(text);
});

test('text is whole when it fits, and otherwise a prefix with an ellipsis', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 40 }), fc.integer({ min: 1, max: 40 }), (text, maxChars) => {
      const shown = preview(plainValue(text), maxChars);
      if (text.length <= maxChars) expect(shown).toBe(text);
      else expect(shown).toBe(`${text.slice(0, shown.length - 1)}…`);
    }),
  );
});

test('no preview is longer than asked', () => {
  fc.assert(
    fc.property(anyType, fc.nat(), fc.integer({ min: 1, max: 60 }), (type, seed, maxChars) => {
      const value = valueAt(new Field('x', type), randomData(type, 1, seed), 0);
      expect(preview(value, maxChars).length).toBeLessThanOrEqual(maxChars);
    }),
    { numRuns: 500 },
  );
});

test('a huge value is read only as far as it is shown', () => {
  const item = vi.fn(() => plainValue(7));
  preview({ kind: 'list', type: 'list', length: 100_000, key: String, item }, 60);
  expect(item.mock.calls.length).toBeLessThan(30);

  const decode = vi.spyOn(TextDecoder.prototype, 'decode');
  preview({ kind: 'text', type: 'string', bytes: new Uint8Array(50e6) }, 60);
  expect(decode.mock.calls[0][0].length).toBeLessThan(200);
});
