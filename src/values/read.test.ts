import { DuckDBInstance } from '@duckdb/node-api';
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EXTENSION_NAME, Extension } from '../arrow/extension.ts';
import { jsonText, plainText } from './json.ts';
import { plainValue } from './plain.ts';
import { valueAt } from './read.ts';
import { isNumeric, typeLabel } from './type-label.ts';

const { Field, makeData } = arrow;
const read = (data, field = new Field('x', data.type)) =>
  Array.from({ length: data.length }, (_, row) => plainText(valueAt(field, data, row)));
const texts = (type, data) => read(makeData({ type, data }));
const one64 = (type, value) => texts(type, BigInt64Array.of(value))[0];

test('64-bit integers keep every digit', () => {
  expect(one64(new arrow.Int64(), -(2n ** 63n))).toBe('-9223372036854775808');
  expect(texts(new arrow.Uint64(), BigUint64Array.of(2n ** 64n - 1n))).toEqual(['18446744073709551615']);
});

test('floats have the shortest digits of their own width', () => {
  const odd = [Number.NaN, Number.NEGATIVE_INFINITY, -0];
  expect(texts(new arrow.Float32(), Float32Array.of(0.1, 16777216, 1e-45, 3.4028235e38, 2 ** 87, ...odd))).toEqual([
    ...['0.1', '16777216', '1e-45', '3.4028235e+38', '1.5474251e+26'],
    ...['NaN', '-Infinity', '-0'],
  ]);
  expect(texts(new arrow.Float64(), Float64Array.of(0.1 + 0.2, -0))).toEqual(['0.30000000000000004', '-0']);
  expect(texts(new arrow.Float16(), Uint16Array.of(0x2e66, 0x7bff, 1, 0x8000, 0xfc00, 0x7e00))).toEqual(
    '0.1 65500 6e-8 -0 -Infinity NaN'.split(' '),
  );
});

test('a plain float16 keeps the sign of its zero', () => {
  const data = makeData({ type: new arrow.Float16(), data: Uint16Array.of(0x8000, 0) });
  expect([0, 1].map((row) => plainValue(valueAt(new Field('x', data.type), data, row)))).toEqual([-0, 0]);
});

test('the text of every float16 is nearer to it than to its neighbours', () => {
  const bits = Uint16Array.from({ length: 0x7c00 }, (_, index) => index);
  const exact = Array.from(bits, arrow.util.uint16ToFloat64);
  const wrong = texts(new arrow.Float16(), bits).filter((text, index) =>
    [index - 1, index + 1].some((other) => Math.abs(text - exact[other]) < Math.abs(text - exact[index])),
  );
  expect(wrong).toEqual([]);
});

test('a decimal of any width and scale reads back to its unscaled integer', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(32, 64, 128, 256),
      fc.bigInt(),
      fc.integer({ min: -9, max: 80 }),
      (bits, any, scale) => {
        const unscaled = BigInt.asIntN(bits, any);
        const words = Uint32Array.from({ length: bits / 32 }, (_, at) =>
          Number((unscaled >> BigInt(at * 32)) & 0xffffffffn),
        );
        const [text] = texts(new arrow.Decimal(scale, 76, bits), words);
        expect(text).toMatch(scale > 0 ? new RegExp(`^-?(0|[1-9]\\d*)\\.\\d{${scale}}$`) : /^-?(0|[1-9]\d*)$/);
        expect(BigInt(text.replace('.', ''))).toBe(unscaled * 10n ** BigInt(Math.max(-scale, 0)));
      },
    ),
  );
});

test('timestamps keep nanoseconds and reach both ends of 64 bits', () => {
  expect(one64(new arrow.TimestampNanosecond(), -1n)).toBe('1969-12-31 23:59:59.999999999');
  expect(one64(new arrow.TimestampNanosecond('UTC'), 2n ** 63n - 1n)).toBe('2262-04-11 23:47:16.854775807+00:00');
  expect(one64(new arrow.TimestampMillisecond(), 253402300800001n)).toBe('10000-01-01 00:00:00.001');
  expect(one64(new arrow.TimestampSecond(), 2n ** 63n - 1n)).toBe('292277026596-12-04 15:30:07');
  expect(one64(new arrow.TimestampSecond(), -(2n ** 63n))).toBe('-292277022657-01-27 08:29:52');
});

test.each([
  ['+05:30', 0n, '1970-01-01 05:30:00+05:30'],
  ['-0800', 0n, '1969-12-31 16:00:00-08:00'],
  ['America/New_York', 1699162200n, '2023-11-05 01:30:00-04:00'],
  ['America/New_York', 1699165800n, '2023-11-05 01:30:00-05:00'],
  ['America/New_York', -62135596800n, '0000-12-31 19:03:58-04:56:02'],
  ['Europe/Paris', 1688169600n + 146097n * 86400n * 1000n, '402023-07-01 02:00:00+02:00'],
  ['Nowhere/Known', 0n, '1970-01-01 00:00:00+00:00'],
])('a timestamp in %s at %i is %s', (zone, seconds, text) => {
  expect(one64(new arrow.TimestampSecond(zone), seconds)).toBe(text);
});

test('dates agree with DuckDB up to the year five million', async () => {
  const days = fc.sample(fc.integer({ min: -719_162, max: 2_000_000_000 }), 500);
  const connection = await (await DuckDBInstance.create()).connect();
  const result = await connection.runAndReadAll(`select (date '1970-01-01' + unnest([${days}]))::varchar`);
  expect(texts(new arrow.DateDay(), Int32Array.from(days))).toEqual(result.getRows().flat());
});

test('times, durations and intervals show each part with its sign', () => {
  expect(one64(new arrow.TimeNanosecond(), 86399_000000001n)).toBe('23:59:59.000000001');
  expect(texts(new arrow.TimeSecond(), Int32Array.of(86400))).toEqual(['24:00:00']);
  expect(texts(new arrow.DateMillisecond(), BigInt64Array.of(86400_000n, 1n))).toEqual([
    '1970-01-02',
    '1970-01-01 00:00:00.001',
  ]);
  expect(one64(new arrow.DurationMillisecond(), -90061_500n)).toBe('-1 day -01:01:01.500');
  expect(texts(new arrow.IntervalYearMonth(), Int32Array.of(-14, 0))).toEqual(['-1 year -2 months', '0 months']);
  expect(texts(new arrow.IntervalDayTime(), Int32Array.of(2, 1500))).toEqual(['2 days 00:00:01.500']);
  expect(texts(new arrow.IntervalMonthDayNano(), Int32Array.of(1, -3, -1, -1))).toEqual([
    '1 month -3 days -00:00:00.000000001',
  ]);
});

test('a UUID is told from other 16 bytes by its extension', () => {
  const data = makeData({ type: new arrow.FixedSizeBinary(16), data: Uint8Array.from(Array(16).keys()) });
  const field = new Field('id', data.type, true, new Map([[EXTENSION_NAME, Extension.uuid]]));
  expect(read(data, field)).toEqual(['00010203-0405-0607-0809-0a0b0c0d0e0f']);
  expect(typeLabel(field)).toBe('uuid');
  expect(read(data)).toEqual(['AAECAwQFBgcICQoLDA0ODw==']);
});

test('a slice of nested rows gives the JSON that it was built from', () => {
  const type = new arrow.Struct([
    new Field('flag', new arrow.Bool(), true),
    new Field('word', new arrow.Dictionary(new arrow.Utf8(), new arrow.Int8()), true),
    new Field('items', new arrow.List(new Field('item', new arrow.Int32(), true)), true),
  ]);
  const orNull = fc.option;
  const row = fc.record({
    flag: orNull(fc.boolean()),
    word: orNull(fc.string()),
    items: orNull(fc.array(orNull(fc.integer()))),
  });
  fc.assert(
    fc.property(fc.array(row, { minLength: 12, maxLength: 30 }), fc.nat(11), (rows, skip) => {
      const data = arrow.vectorFromArray(rows, type).data[0].slice(skip, rows.length - skip);
      expect(read(data)).toEqual(rows.slice(skip).map((row) => JSON.stringify(row)));
      expect(jsonText(valueAt(new Field('x', type), data, 0), '  ')).toBe(JSON.stringify(rows[skip], null, 2));
    }),
  );
});

test('maps, vectors and unions read from their children, and JSON keeps big numbers and NaN', () => {
  const ints = makeData({ type: new arrow.Int64(), data: BigInt64Array.of(2n ** 53n + 1n, 2n) });
  const floats = makeData({ type: new arrow.Float32(), data: Float32Array.of(0.5, Number.NaN) });
  const fields = [new Field('key', ints.type), new Field('value', floats.type)];
  const entries = makeData({ type: new arrow.Struct(fields), children: [ints, floats] });
  const map = new arrow.Map_(new Field('entries', entries.type));
  expect(read(makeData({ type: map, valueOffsets: [0, 0, 2], child: entries }))).toEqual([
    '{}',
    '{"9007199254740993":0.5,"2":"NaN"}',
  ]);
  expect(read(makeData({ type: new arrow.FixedSizeList(2, fields[0]), child: ints }))).toEqual([
    '[9007199254740993,2]',
  ]);
  const union = { typeIds: [9, 4], valueOffsets: [1, 0], children: [ints, floats] };
  expect(read(makeData({ ...union, type: new arrow.DenseUnion([4, 9], fields) }))).toEqual(['NaN', '9007199254740993']);
  expect(read(makeData({ ...union, type: new arrow.SparseUnion([4, 9], fields) }))).toEqual(['0.5', '2']);
});

test('text keeps a byte order mark and trailing NULs', () => {
  expect(read(arrow.vectorFromArray(['\ufeffa\0'], new arrow.Utf8()).data[0])).toEqual(['\ufeffa\0']);
});

test.each([
  ['uint8', true, new arrow.Uint8()],
  ['decimal(9,2)', true, new arrow.Decimal(2, 9)],
  ['float16', true, new arrow.Dictionary(new arrow.Float16(), new arrow.Int32())],
  ['timestamp[us, UTC]', false, new arrow.TimestampMicrosecond('UTC')],
  ['list<string>', false, new arrow.List(new Field('item', new arrow.Utf8()))],
  ['float32[768]', false, new arrow.FixedSizeList(768, new Field('item', new arrow.Float32()))],
])('a type is labelled %s, numeric: %s', (label, numeric, type) => {
  const field = new Field('x', type);
  expect([typeLabel(field), isNumeric(field)]).toEqual([label, numeric]);
});
