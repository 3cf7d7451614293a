import { DataError } from '../errors.ts';
import { utf8 } from '../io/utf8.ts';
import { Basic } from './cursor.ts';
import { layOut, metadataBytes } from './encode.ts';
import { Code, decimalCode, isDecimalCode, MAX_DECIMAL_DIGITS, PAYLOAD_BYTES, type VariantType } from './types.ts';
import { type DecimalValue, type Scalar, Variant } from './variant.ts';

export type PrimitiveType = Exclude<VariantType, 'object' | 'array'>;

const LONGEST_SHORT_STRING = 63;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** A Variant of exactly this type, from a value as `Variant.scalar` gives it. Throws if the type cannot hold it. */
export function primitiveVariant(type: PrimitiveType, value: Scalar): Variant {
  return new Variant(metadataBytes([]), primitiveBytes(type, value));
}

export function primitiveBytes(type: PrimitiveType, value: Scalar): Uint8Array {
  const bytes = type === 'boolean' ? booleanBytes(value) : encode(Code[type], value);
  if (!bytes) throw new DataError('query', `a Variant of type ${type} cannot hold the value given.`);
  return bytes;
}

const booleanBytes = (value: Scalar): Uint8Array | false =>
  typeof value === 'boolean' && Uint8Array.of((value ? Code.true : Code.false) << 2);

const withLength = (code: number, content: Uint8Array): Uint8Array =>
  layOut(code << 2, [[[content.length], 4]], [content]);

function encode(code: number, value: Scalar): Uint8Array | false {
  switch (code) {
    case Code.null:
      return value === null && Uint8Array.of(0);
    case Code.string: {
      if (typeof value !== 'string') return false;
      const text = utf8(value);
      return text.length > LONGEST_SHORT_STRING
        ? withLength(code, text)
        : layOut((text.length << 2) | Basic.shortString, [], [text]);
    }
    case Code.binary:
      return value instanceof Uint8Array && withLength(code, value);
    case Code.uuid:
      if (typeof value !== 'string' || !UUID.test(value)) return false;
      return Uint8Array.of(code << 2, ...(value.match(/\w\w/g) ?? []).map((pair) => Number.parseInt(pair, 16)));
    case Code.float:
    case Code.double:
      if (typeof value !== 'number') return false;
      return layOut(
        code << 2,
        [],
        [new Uint8Array((code === Code.float ? Float32Array : Float64Array).of(value).buffer)],
      );
    default:
      if (isDecimalCode(code))
        return typeof value === 'object' && value !== null && 'scale' in value && decimalBytes(code, value);
      return (
        code < Code.object &&
        (typeof value === 'bigint' || Number.isSafeInteger(value)) &&
        signedBytes(code, [], BigInt(value as number))
      );
  }
}

function decimalBytes(code: number, { unscaled, scale }: DecimalValue): Uint8Array | false {
  const digits = String(unscaled).replace('-', '').length;
  const fits = Number.isInteger(scale) && scale >= 0 && Math.max(scale, digits) <= MAX_DECIMAL_DIGITS;
  return fits && decimalCode(digits) <= code && signedBytes(code, [scale], unscaled);
}

function signedBytes(code: number, before: number[], value: bigint): Uint8Array | false {
  const width = PAYLOAD_BYTES[code] - before.length;
  const bytes = Array.from({ length: width }, (_, i) => Number(BigInt.asUintN(8, value >> BigInt(8 * i))));
  return BigInt.asIntN(8 * width, value) === value && Uint8Array.of(code << 2, ...before, ...bytes);
}
