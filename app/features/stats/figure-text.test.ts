import { expect, test } from 'vitest';
import { rangeTexts, roundedText } from './figure-text.ts';

test('a mean loses digits only from its fraction', () => {
  const texts = ['0.30000000000000004', '123456789012.34567', '9007199254740992', '2024-01-01 10:00:00.123456789'];
  expect(texts.map((text) => roundedText({ text }))).toEqual(['0.3', '123456789012.3', texts[2], texts[3]]);
});

test('a range is cut to what tells its ends apart', () => {
  const range = (...ends) => {
    const [min, max] = ends.map((text) => ({ value: { text, position: Number(text) || 0 } }));
    return rangeTexts({ min, max });
  };
  expect(range('1999', '2999999')).toEqual(['1999 – 3M', '1999 – 3M', '≤ 3M']);
  expect(range('1000001', '1000002')[0]).toBe('~1M');
  expect(range('2024-01-01 10:00:00.5', '2024-03-01 11:00:00')).toEqual([
    '2024-01-01 – 2024-03-01',
    '2024-01 – 2024-03',
    '2024',
  ]);
  expect(range('2024-01-01 10:00:00.5', '2024-01-01 11:00:00').slice(0, 3)).toEqual([
    '10:00:00 – 11:00:00',
    '10:00 – 11:00',
    '2024-01-01',
  ]);
});
