import fc from 'fast-check';
import { unshred, Variant, variantArray, variantAt } from '../../src/variant/index.ts';
import { decode, encode, WIDTHS } from './model.ts';

// Few keys, so that values and schemas meet. The last two sort differently in UTF-8 and in UTF-16.
export const key = fc.constantFrom('a', 'b', '', '__proto__', 'a long key, 1', 'a long key, 2', '\uff5e', '\u{1f600}');

const of = (type, value) => value.map((held) => ({ type, value: held }));
const within = (limit) => fc.bigInt({ min: -limit, max: limit - 1n });
const hex = (lengths) => fc.uint8Array(lengths).map((bytes) => Buffer.from(bytes).toString('hex'));
const decimal = (digits) => fc.tuple(fc.oneof(within(10n ** BigInt(digits) - 1n), within(200n)), fc.constantFrom(0, 2));

const primitive = fc.oneof(
  of('null', fc.constant(null)),
  of('boolean', fc.boolean()),
  ...Object.entries(WIDTHS).map(([type, width]) => of(type, within(2n ** BigInt(width * 8 - 1)))),
  of('double', fc.double()),
  of('float', fc.float()),
  of('decimal4', decimal(9)),
  of('decimal8', decimal(18)),
  of('decimal16', decimal(38)),
  of('string', fc.string({ unit: 'binary', maxLength: 40, size: 'max' })),
  of('binary', hex({ maxLength: 300, size: 'max' })),
  of('uuid', hex({ minLength: 16, maxLength: 16 })),
);

const fieldsOf = (item, minLength = 0) =>
  fc.uniqueArray(fc.tuple(key, item), { selector: ([name]) => name, minLength, maxLength: 5 });

function treeOf(depth) {
  if (depth === 0) return primitive;
  const item = treeOf(depth - 1);
  const object = of(
    'object',
    fieldsOf(item).map((fields) => new Map(fields)),
  );
  return fc.oneof(primitive, of('array', fc.array(item, { maxLength: 4 })), object, object);
}
export const tree = treeOf(3);

const leafShredding = fc.oneof(
  {
    weight: 4,
    arbitrary: fc
      .constantFrom(...Object.keys(WIDTHS), 'boolean', 'double', 'float', 'string', 'binary', 'uuid', 'variant')
      .map((type) => ({ type })),
  },
  fc.record(
    { type: fc.constant('decimal'), precision: fc.constantFrom(2, 9, 18, 20, 38), scale: fc.constantFrom(0, 2) },
    { noNullPrototype: true },
  ),
);

function shreddingOf(depth) {
  if (depth === 0) return leafShredding;
  const item = shreddingOf(depth - 1);
  const object = fieldsOf(item, 1).map((fields) => ({
    type: 'object',
    fields: fields.map(([name, shredding]) => ({ name, shredding })),
  }));
  return fc.oneof(
    leafShredding,
    item.map((items) => ({ type: 'array', items })),
    object,
    object,
  );
}
export const shredding = shreddingOf(3);

export function variantOf(tree, likeDuckDB = false) {
  const { metadata, value } = encode(tree, likeDuckDB);
  return new Variant(metadata, value);
}

/** Trees, with null for a missing row, and the Arrow array of them. */
export const column = fc
  .tuple(fc.array(fc.option(tree, { freq: 8 }), { maxLength: 30, size: 'max' }), fc.boolean())
  .map(([trees, likeDuckDB]) => ({ trees, data: variantArray(trees.map((row) => row && variantOf(row, likeDuckDB))) }));

export async function rowsOf(variants) {
  const whole = await unshred(variants);
  return Array.from({ length: whole.length }, (_, row) => variantAt(whole, row));
}

export const treesOf = async (variants) => (await rowsOf(variants)).map((row) => row && decode(row));
