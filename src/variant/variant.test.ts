import {
  Field,
  Float64,
  Int8,
  List,
  makeVector,
  Struct,
  TimestampMillisecond,
  Uint32,
  Utf8,
  vectorFromArray,
} from 'apache-arrow';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printed } from '../../test/read.ts';
import { key, tree, variantOf } from '../../test/variant/arbitraries.ts';
import { decode, treeAt, WIDTHS } from '../../test/variant/model.ts';
import { valueAt } from '../values/read.ts';
import {
  buildVariant,
  getPath,
  insertField,
  parseShredding,
  primitiveVariant,
  removeField,
  shred,
  Variant,
  validateVariant,
  variantsFromJson,
  variantsFromTyped,
  variantsToJson,
  variantsToTyped,
  variantToJson,
} from './index.ts';

const holds = (...parts) => fc.assert(fc.property(...parts), { numRuns: 300 });
const path = fc.array(fc.oneof(key, fc.nat(1)), { maxLength: 2 });

function scalarOf({ type, value }) {
  if (type in WIDTHS) return WIDTHS[type] === 8 ? value : Number(value);
  if (type.startsWith('decimal')) return { unscaled: value[0], scale: value[1] };
  if (type === 'uuid') return value.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  return type === 'binary' ? new Uint8Array(Buffer.from(value, 'hex')) : value;
}

test('every value is found and exact, in sorted objects and in those of DuckDB', () => {
  function check(variant, model) {
    expect(variant.type).toBe(model.type);
    if (model.type === 'object' || model.type === 'array') {
      for (const [step, item] of model.value.entries()) check(variant.get(step), item);
      expect(variant.get('no such key') ?? variant.get(variant.length)).toBeUndefined();
      return;
    }
    expect(variant.scalar()).toEqual(scalarOf(model));
    expect(decode(primitiveVariant(model.type, scalarOf(model)))).toEqual(model);
  }
  holds(tree, fc.boolean(), (model, likeDuckDB) => check(variantOf(model, likeDuckDB), model));
});

test('each field of a large object with unsorted keys is found', () => {
  const fields = Array.from({ length: 300 }, (_, i) => [`k${(i * 7) % 300}`, { type: 'int32', value: BigInt(i) }]);
  const variant = variantOf({ type: 'object', value: new Map(fields) }, true);
  expect(fields.map(([name]) => variant.get(name).scalar())).toEqual(fields.map((_, i) => i));
  validateVariant(variant);
  expect(() => validateVariant(variant, { checkOrder: true })).toThrow(/sorted/);
});

test('what is built is sorted, and keeps each type', () =>
  holds(tree, (model) => {
    const built = buildVariant([variantOf(model, true)]);
    validateVariant(built, { checkOrder: true });
    expect(decode(built).value).toEqual([model]);
  }));

test('a number gets the narrowest type that is exact', () => {
  const types = buildVariant([127, 128, -32769, 2 ** 31, 2n ** 63n, 0.5, -0, 1e300])
    .values()
    .map(({ type }) => type);
  expect(types).toEqual(['int8', 'int16', 'int32', 'int64', 'decimal16', 'double', 'double', 'double']);
  expect(() => primitiveVariant('int8', 128)).toThrow(/cannot hold/);
  expect(() => buildVariant({ at: new Date() })).toThrow(/Date has no Variant form/);
});

test('inserting and removing a field at any depth changes that field alone', () =>
  holds(tree, fc.boolean(), path, key, tree, (model, likeDuckDB, parents, name, added) => {
    const before = variantOf(model, likeDuckDB);
    const edited = structuredClone(model);
    const object = treeAt(edited, parents);
    if (object?.type !== 'object') {
      expect(() => insertField(before, [...parents, name], 1)).toThrow(/no object/);
      return;
    }
    const inserted = insertField(before, [...parents, name], variantOf(added));
    object.value.set(name, added);
    expect(decode(inserted)).toEqual(edited);
    validateVariant(inserted, { checkOrder: !likeDuckDB });

    const removed = removeField(inserted, [...parents, name]);
    object.value.delete(name);
    expect(decode(removed)).toEqual(edited);
    expect(removed.metadata).toBe(inserted.metadata);
  }));

test('a lookup or an edit does not look inside the siblings', () => {
  const { metadata, value } = buildVariant({ a: 1, z: [true] });
  value[value.length - 1] = 0xfc;
  const damaged = new Variant(metadata, value);
  expect(damaged.get('a').scalar()).toBe(1);
  expect(removeField(damaged, ['a']).get('z').value).toEqual(damaged.get('z').value);
  expect(() => validateVariant(damaged)).toThrow('unknown primitive type 63');
});

test.each([
  [[2, 0, 0], [0], /version 2/],
  [[1, 0, 0], [0x18, 1], /ends early/],
  [[1, 0, 0], [2, 1, 0, 0, 1, 0], /not in its metadata/],
  [[1, 1, 0, 1, 97], [2, 2, 0, 0, 0, 1, 2, 0, 0], /same key twice/],
  [[1, 0, 0], [3, 2, 0, 0, 1, 0], /overlap/],
  [[1, 0, 0], [5, 0xff], /not UTF-8/],
  [[1, 0, 0], [0x20, 39, 0, 0, 0, 0], /scale 39/],
])('metadata %j with value %j is invalid', (metadata, value, message) => {
  expect(() => validateVariant(new Variant(Uint8Array.from(metadata), Uint8Array.from(value)))).toThrow(message);
});

test('JSON keeps every digit both ways', async () => {
  const json = '{"a":[9223372036854775807,12345678901234567890123.4500],"b":"é\\n"}';
  expect(variantsToJson(await variantsFromJson([json, null, 'null']))).toEqual([json, null, 'null']);
  expect(variantToJson(primitiveVariant('timestamp_nanos', -1n))).toBe('"1969-12-31 23:59:59.999999999+00:00"');
});

test.each([
  ['double', ['1', '2.5', '300', '4', null, null]],
  ['int8', ['1', null, null, '4', null, null]],
  ['decimal(4, 2)', ['1.00', '2.50', null, '4.00', null, null]],
  ['string', [null, null, null, null, '5', null]],
])('a path is cast to %s', async (type, expected) => {
  const rows = await variantsFromJson(['{"n":1}', '{"n":2.5}', '{"n":300}', '{"n":4e0}', '{"n":"5"}', '{}']);
  for (const variants of [rows, await shred(rows, parseShredding('{n: int16}'))]) {
    const cast = await getPath(variants, ['n'], parseShredding(type));
    expect(expected.map((_, row) => printed(valueAt(new Field('n', cast.type), cast, row)))).toEqual(expected);
  }
});

test('a shredded path is the stored column itself', async () => {
  const shredded = await shred(await variantsFromJson(['{"n":1}', '{}']), parseShredding('{n: int64}'));
  const stored = shredded.children[2].children[0].children[1];
  expect((await getPath(shredded, ['n'], { type: 'int64' })).values).toBe(stored.values);
});

test('a struct becomes Variants and comes back', async () => {
  const tags = new List(new Field('item', new Utf8(), true));
  const type = new Struct([
    new Field('x', new Float64(), true),
    new Field('n', new Int8(), true),
    new Field('tags', tags, true),
  ]);
  const rows = [{ x: 9, n: 9, tags: ['cut'] }, { x: 0.5, n: 1, tags: ['a', null] }, null, { x: null, n: -2, tags: [] }];
  const variants = await variantsFromTyped(vectorFromArray(rows, type).data[0].slice(1, 3));
  expect(variantsToJson(variants)).toEqual(['{"n":1,"tags":["a",null],"x":0.5}', null, '{"n":-2,"tags":[]}']);
  const back = await variantsToTyped(variants, parseShredding('{x: double, n: int8, tags: [string]}'));
  expect(JSON.parse(JSON.stringify([...makeVector(back)]))).toEqual(rows.slice(1));
});

test('unsigned integers and coarse timestamps are widened', async () => {
  const json = async (values, type) => variantsToJson(await variantsFromTyped(vectorFromArray(values, type).data[0]));
  expect(await json([2 ** 32 - 1, null], new Uint32())).toEqual(['4294967295', null]);
  expect(await json([1500], new TimestampMillisecond())).toEqual(['"1970-01-01 00:00:01.500000"']);
});
