// From Variants to plain Arrow arrays: they are shredded, and the typed columns kept.

import { type Data, DataType, Field } from 'apache-arrow';
import { makeArray, withParts } from '../arrow/array.ts';
import { sliceBits, validityOf } from '../arrow/bitmap.ts';
import { nestedLike } from '../arrow/fields.ts';
import { allIndices, isValidAt, pick, validIndices, withoutDictionary } from '../arrow/take-indices.ts';
import { TYPED, VALUE } from '../arrow/variant-field.ts';
import { DataError } from '../errors.ts';
import { codeAt } from './cursor.ts';
import { bigintAt, numberAt, scaleAt } from './scalars.ts';
import { checkVariantType, childOf } from './shape.ts';
import { shred } from './shred.ts';
import { type Shredding, shreddingOf } from './shredding.ts';
import { shreddingText } from './shredding-text.ts';
import { Code, isDecimalCode, isIntegerCode } from './types.ts';

/**
 * An array of `type`: an object becomes a struct, and an array a list. A value of another kind becomes null.
 * A number is cast to an integer or decimal only if that is exact, and to a float or double by rounding.
 */
export async function variantsToTyped(variants: Data, type: Shredding): Promise<Data> {
  checkVariantType(variants.type);
  const value = childOf(variants, VALUE);
  const isReady =
    !['object', 'array'].includes(type.type) &&
    (!value || value.nullCount === value.length) &&
    shreddingText(shreddingOf(variants.type)) === shreddingText(type);
  const typed = plainOf(isReady ? variants : await shred(variants, type));
  return pick(typed, validIndices(variants, allIndices(variants.length)));
}

function plainOf(group: Data): Data {
  const stored = childOf(group, TYPED);
  if (!stored) throw new DataError('query', '`variant` is not a type to cast to.');
  const typed = withoutDictionary(stored);
  const { type } = typed;
  if (typed.children.length === 0) return withCastNumbers(typed, childOf(group, VALUE));
  const children = typed.children.map(plainOf);
  const fields = children.map((child, i) => {
    const { name, type: shredded } = type.children[i];
    return new Field(name, child.type, true, shredded.children[1].metadata);
  });
  return withParts(typed, { type: nestedLike(type, fields), children });
}

/** Fills a numeric column's gaps with the numbers of other types that were left in `value`. */
function withCastNumbers(typed: Data, value: Data | undefined): Data {
  const { type, length } = typed;
  const isNumeric = DataType.isInt(type) || DataType.isFloat(type) || DataType.isDecimal(type);
  if (!isNumeric || !value || value.nullCount === value.length) return typed;
  const values = typed.values.slice();
  const validity = sliceBits(validityOf(typed), typed.offset, length);
  let nulls = typed.nullCount;
  for (let row = 0; row < length; row++) {
    const cast = isValidAt(value, row) ? castNumber(value.values, value.valueOffsets[row], type) : undefined;
    if (cast === undefined) continue;
    if (typeof cast === 'number') values[row] = cast;
    else if (DataType.isInt(type)) values[row] = type.bitWidth === 64 ? cast : Number(cast);
    else new BigInt64Array(values.buffer, row * 16, 2).set([cast, cast >> 64n]);
    validity[row >>> 3] |= 1 << (row & 7);
    nulls--;
  }
  return makeArray({ type, length, nullCount: nulls, validity, values });
}

/** A float as a number, and an integer or a decimal's digits as a bigint. */
function castNumber(bytes: Uint8Array, at: number, type: DataType): number | bigint | undefined {
  const code = codeAt(bytes, at);
  const isFloat = code === Code.float || code === Code.double;
  if (!isFloat && !isIntegerCode(code) && !isDecimalCode(code)) return undefined;
  const scale = isDecimalCode(code) ? scaleAt(bytes, at) : 0;
  if (DataType.isFloat(type)) return isFloat ? numberAt(bytes, at) : Number(`${bigintAt(bytes, at)}e-${scale}`);
  if (isFloat && !Number.isInteger(numberAt(bytes, at))) return undefined;
  const digits = isFloat ? BigInt(numberAt(bytes, at)) : bigintAt(bytes, at);
  const scaled = digits * 10n ** BigInt(DataType.isDecimal(type) ? type.scale : 0);
  const divisor = 10n ** BigInt(scale);
  if (scaled % divisor !== 0n) return undefined;
  const cast = scaled / divisor;
  if (DataType.isInt(type)) return BigInt.asIntN(type.bitWidth, cast) === cast ? cast : undefined;
  return DataType.isDecimal(type) && (cast < 0n ? -cast : cast) < 10n ** BigInt(type.precision) ? cast : undefined;
}
