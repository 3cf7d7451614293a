import {
  Dictionary,
  Field,
  Int8,
  Int32,
  makeData,
  Table,
  tableFromIPC,
  tableToIPC,
  Utf8,
  Vector,
  vectorFromArray,
} from 'apache-arrow';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyType, randomData } from '../../test/arrow-arbitraries.ts';
import { jsonText } from '../values/json.ts';
import { valueAt } from '../values/read.ts';
import { concat } from './concat.ts';
import { take } from './take.ts';

function texts(data) {
  const field = new Field('x', data.type);
  return Array.from({ length: data.length }, (_, row) => jsonText(valueAt(field, data, row)));
}

const startsAtZero = (data) => data.offset === 0 && data.children.every(startsAtZero);
const runs = fc.array(fc.tuple(fc.integer({ min: -10, max: 69 }), fc.oneof(fc.constant(1), fc.nat(70))), {
  maxLength: 8,
});

test('take gives the value of each row asked for, and null for -1', () => {
  fc.assert(
    fc.property(anyType, fc.nat(70), fc.nat(), runs, (type, length, seed, runs) => {
      const data = randomData(type, length, seed);
      const rows = runs
        .flatMap(([first, count]) => Array.from({ length: count }, (_, step) => (first < 0 ? -1 : first + step)))
        .filter((row) => row < length);
      const taken = take(data, Int32Array.from(rows));
      const all = texts(data);
      expect(texts(taken)).toEqual(rows.map((row) => all[row] ?? 'null'));
      expect(startsAtZero(taken)).toBe(true);
      expect(taken.dictionary).toBe(data.dictionary);
    }),
    { numRuns: 600 },
  );
});

test('concat gives the values of its parts in order', () => {
  const shapes = fc.array(fc.tuple(fc.nat(40), fc.nat()), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(anyType, shapes, (type, shapes) => {
      const parts = shapes.map(([length, seed]) => randomData(type, length, seed));
      const joined = concat(parts);
      expect(texts(joined)).toEqual(parts.flatMap(texts));
      expect(startsAtZero(joined)).toBe(true);
    }),
    { numRuns: 600 },
  );
});

test('a copy holds only the bytes of its rows, and survives a trip through Arrow IPC', () => {
  const [data] = vectorFromArray(['a'.repeat(1000), 'bc', null, 'd'], new Utf8()).data;
  const taken = take(data, Int32Array.of(3, -1, 2, 1));
  expect(taken.values.buffer.byteLength).toBe(3);
  expect(taken.nullCount).toBe(2);
  const table = tableFromIPC(tableToIPC(new Table({ x: new Vector([taken]) })));
  expect([...table.getChild('x')]).toEqual(['d', null, null, 'bc']);
});

test('a row outside the array is an error, not a zero', () => {
  const data = makeData({ type: new Int32(), data: Int32Array.of(1, 2) });
  expect(() => take(data, Int32Array.of(1, 2))).toThrow(RangeError);
  expect(() => take(data, Int32Array.of(-2))).toThrow(RangeError);
});

function hundredWords(prefix) {
  const words = Array.from({ length: 100 }, (_, index) => prefix + index);
  const type = new Dictionary(new Utf8(), new Int8());
  return makeData({ type, data: Int8Array.from(words.keys()), dictionary: vectorFromArray(words, new Utf8()) });
}

test('equal dictionary entries are joined when narrow indices could not count them apart', () => {
  const parts = [hundredWords('a'), hundredWords('a').slice(10, 90)];
  const joined = concat(parts);
  expect(joined.dictionary.length).toBe(100);
  expect(texts(joined)).toEqual(parts.flatMap(texts));
});

test('more different values than the indices can count is an error', () => {
  expect(() => concat([hundredWords('a'), hundredWords('b')])).toThrow(/more values than Int8/);
});
