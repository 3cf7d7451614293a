import {
  Bool,
  type DataType,
  Field,
  FixedSizeList,
  Float32,
  Int32,
  List,
  Null,
  Struct,
  Uint32,
  Utf8,
  vectorFromArray,
} from 'apache-arrow';

const item = (type) => new Field('item', type, true);
const PAIR = new Struct([new Field('x', new Uint32(), true), new Field('y', new Uint32(), true)]);
const ROWS = 20_000;
const isRare = (row) => row === 3 || row === ROWS - 2;

/** Columns that do not fit ordinary chunks: each a field, its vector, and its values as plain data. */
export const AWKWARD = [
  ['long_text', new Utf8(), (row) => (isRare(row) ? 'long '.repeat(20_000) : row % 7 ? `${row}` : null)],
  ['long_list', new List(item(new Int32())), (row) => Array.from({ length: isRare(row) ? 30_000 : 1 }, (_, i) => i)],
  ['sparse', new List(item(new Int32())), (row) => (isRare(row) ? [row, null] : [])],
  ['sparse_flags', new List(item(new Bool())), (row) => (isRare(row) ? [true, false] : row % 2 ? [] : null)],
  [
    'sparse_pairs',
    new List(new Field('item', PAIR, true, new Map([['packed', 'true']]))),
    (row) => (isRare(row) ? [{ x: row, y: 1 }] : []),
  ],
  [
    'embeddings',
    new List(item(new FixedSizeList(70, item(new Float32())))),
    (row) => (row % 500 ? [] : [Array.from({ length: 70 }, (_, i) => (i === 9 ? null : i + row))]),
  ],
  ['no_vectors', new FixedSizeList(70, item(new Float32())), () => null],
  ['hollow', new Struct([new Field('nothing', new Null(), true)]), (row) => (row % 3 ? { nothing: null } : null)],
].map((column) => {
  const [name, type, make] = column as [string, DataType, (row: number) => unknown];
  const values = Array.from({ length: ROWS }, (_, row) => make(row));
  return [new Field(name, type, true), vectorFromArray(values, type), values] as const;
});
