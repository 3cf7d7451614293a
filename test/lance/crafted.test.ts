// Pages that only releases later than the fixtures' writer produce, built by hand from the format's messages.

import { expect, test } from 'vitest';
import { flat, message } from '../../src/lance/write/message.ts';
import { readColumns } from '../read.ts';

const words = (Type, ...values) => Buffer.from(Type.from(values).buffer);
const u16 = (...values) => words(Uint16Array, ...values);
const u32 = (...values) => words(Uint32Array, ...values);
const u64 = (...values) => words(BigUint64Array, ...values.map(BigInt));
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const field = (id, parent, name, type, more = {}) => message({ 2: name, 3: id, 4: parent, 5: type, 6: true, ...more });
const VARIABLE = message({ 2: message({ 1: flat(32) }) });

/** Reads a 2.2 file of one column with one page. */
async function readPage(fields, rows, layout, buffers = []) {
  const sizes = buffers.map(({ length }) => length);
  const positions = sizes.map((_, i) => join(...buffers.slice(0, i)).length);
  const any = message({ 1: '/lance.encodings21.PageLayout', 2: message(layout) });
  const column = message({ 2: message({ 1: positions, 2: sizes, 3: rows, 4: message({ 2: message({ 1: any }) }) }) });
  const descriptor = message({ 1: message({ 1: fields }), 2: rows });
  const start = join(...buffers).length;
  const tables = start + column.length + descriptor.length;
  const places = u64(start, column.length, start + column.length, descriptor.length, start, tables, tables + 16);
  return readColumns(join(...buffers, column, descriptor, places, u32(1, 1), u16(2, 2), 'LANC'));
}

test('a constant page repeats its inline value', async () => {
  const layout = { 2: message({ 5: 1, 6: u32(7) }) };
  expect(await readPage([field(0, -1, 'n', 'int32')], 3, layout)).toEqual({ n: ['7', '7', '7'] });
});

test('a constant string has its nulls in run-length levels', async () => {
  const layout = { 2: message({ 5: 3, 8: message({ 8: message({ 1: flat(16), 2: flat(8) }) }), 10: 3 }) };
  const buffers = [join(u32(2, 8, 3, 0, 3), 'oak'), join(), join(u64(4), u16(1, 0), [1, 2])];
  expect(await readPage([field(0, -1, 's', 'string')], 3, layout, buffers)).toEqual({ s: [null, 'oak', 'oak'] });
});

test('a large chunk has 32-bit sizes', async () => {
  const layout = { 1: message({ 3: flat(32), 6: 1, 7: 1, 9: 2, 10: true }) };
  const buffers = [u32(1 << 4), join(u16(0), u32(8), u16(0), u32(5, 6))];
  expect(await readPage([field(0, -1, 'n', 'uint32')], 2, layout, buffers)).toEqual({ n: ['5', '6'] });
});

test('a variable packed struct has each field after the last', async () => {
  const packed = { 10: message({ 1: 'packed', 2: 'true' }) };
  const fields = [field(0, -1, 'p', 'struct', packed), field(1, 0, 's', 'string'), field(2, 0, 'n', 'uint16')];
  const values = message({ 13: message({ 1: [message({ 1: VARIABLE, 3: 32 }), message({ 1: flat(16), 2: 16 })] }) });
  const layout = { 3: message({ 2: 1, 4: 32, 5: 2, 6: 2, 7: values, 8: 3 }) };
  const buffers = [join([1], [0], u32(9, 3), 'elm', u16(12)), join([0, 1, 15])];
  expect(await readPage(fields, 2, layout, buffers)).toEqual({ p: [null, { s: 'elm', n: '12' }] });
});

test('a map without values is refused', async () => {
  const fields = [field(0, -1, 'm', 'map'), field(1, 0, 'entries', 'struct'), field(2, 1, 'key', 'string')];
  await expect(readPage(fields, 1, { 2: message({ 5: [3, 1, 2] }) })).rejects.toThrow(/Lance type `map`/);
});

test('an unknown encoding is refused by name', async () => {
  const layout = { 1: message({ 3: message({ 15: message() }), 6: 1 }) };
  await expect(readPage([field(0, -1, 'n', 'int32')], 1, layout)).rejects.toThrow(/column `n`, page 0.*encoding Delta/);
});
