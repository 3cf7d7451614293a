import { Field, FixedSizeList, Float16, Float32, Float64, Int32, List, vectorFromArray } from 'apache-arrow';
import { expect, test } from 'vitest';
import { valueAt } from './read.ts';

function rowsOf(type, rows) {
  const [data] = vectorFromArray(rows, type).data;
  return rows.map((_, row) => valueAt(new Field('v', type), data, row));
}

const item = (type) => new Field('item', type, true);

test.each([new Float16(), new Float32(), new Float64()])(
  'the norm of a vector of %s is that of its own row',
  (type) => {
    const rows = rowsOf(new FixedSizeList(2, item(type)), [
      [3, -4],
      [-5, 12],
      [1, null],
      [Infinity, 0],
    ]);
    expect(rows.map((row) => row.norm())).toEqual([5, 13, undefined, Infinity]);
  },
);

test('a short list, or one of integers with no fixed size, is no vector', () => {
  const rows = [Array(15).fill(1), Array(16).fill(1)];
  expect(rowsOf(new List(item(new Float32())), rows).map((row) => row.norm?.())).toEqual([undefined, 4]);
  expect(rowsOf(new List(item(new Int32())), rows).map((row) => row.norm?.())).toEqual([undefined, undefined]);
});
