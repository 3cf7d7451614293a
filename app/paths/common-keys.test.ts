import { expect, test } from 'vitest';
import { writtenKeys } from '../../src/jsonl/key-order.ts';
import { commonKeys } from './common-keys.ts';

function records(count, objects, keys) {
  const fields = Object.entries(keys).map(([name, count]) => ({ name, count }));
  return { count, types: { object: objects }, fields } as never;
}

test('common keys come in the order written, whatever strings and nested objects hold', () => {
  const written = writtenKeys('[{"z": "}\\" \\"a\\":", "m": {"a": 1}},\n {"rare": 1, "a" : 2, "cut');
  expect(written).toEqual(['z', 'm', 'rare', 'a']);
  expect(commonKeys(records(100, 100, { a: 100, late: 30, m: 25, rare: 24, z: 60 }), written)).toEqual([
    'z',
    'm',
    'a',
    'late',
  ]);
});

test('very many keys are cut to the commonest, and a few objects among other values give none', () => {
  const keys = Object.fromEntries(Array.from({ length: 70 }, (_, at) => [`k${at}`, 31 + at]));
  expect(commonKeys(records(100, 100, keys), []).sort()).toEqual(Object.keys(keys).slice(30).sort());
  expect(commonKeys(records(100, 49, { a: 49 }), [])).toEqual([]);
});
