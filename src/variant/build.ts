import { DataError } from '../errors.ts';
import { compareBytes } from '../io/compare-bytes.ts';
import { utf8 } from '../io/utf8.ts';
import { decodeText } from '../values/bytes-text.ts';
import { arrayBytes, metadataBytes, objectBytes } from './encode.ts';
import { MAX_VARIANT_DEPTH } from './faults.ts';
import { primitiveBytes } from './primitive.ts';
import { soundKeys } from './validate.ts';
import { Variant } from './variant.ts';

/**
 * A whole number becomes the narrowest integer that holds it, or past 64 bits a decimal; any other number a double.
 * A `Variant` keeps its exact types, which is how to put in a date, a decimal or a UUID.
 */
export type VariantInput =
  | null
  | boolean
  | number
  | bigint
  | string
  | Uint8Array
  | Variant
  | readonly VariantInput[]
  | ReadonlyMap<string, VariantInput>
  | { readonly [key: string]: VariantInput };

/** Input with its primitives encoded, which waits for the ids of its keys. */
export type Draft = Uint8Array | Draft[] | Map<string, Draft>;

/** Builds a Variant whose metadata and objects are sorted. */
export function buildVariant(input: VariantInput): Variant {
  const used = new Set<string>();
  const draft = draftOf(input, used);
  const names = [...used].map(utf8).sort(compareBytes);
  return new Variant(metadataBytes(names), finisher(names)(draft));
}

/** Adds the keys that `input` has to `used`. */
export function draftOf(input: VariantInput, used: Set<string>, depth = 0, isChecked = false): Draft {
  if (input instanceof Variant && !isChecked) soundKeys(input);
  if (input instanceof Variant && input.type !== 'object' && input.type !== 'array') return input.value;
  if (input === null || typeof input !== 'object' || input instanceof Uint8Array) return scalarBytes(input);
  if (depth >= MAX_VARIANT_DEPTH) throw new DataError('limit', `a Variant nests at most ${MAX_VARIANT_DEPTH} levels.`);
  const items = input instanceof Variant && input.type === 'array' ? input.values() : input;
  if (Array.isArray(items))
    return Array.from(items, (item) => draftOf(item, used, depth + 1, input instanceof Variant));
  const fields = new Map<string, Draft>();
  for (const [key, value] of entriesOf(input)) {
    // Lone surrogates all become U+FFFD, so two keys may turn out to be one.
    const name = decodeText(utf8(key));
    used.add(name);
    fields.set(name, draftOf(value, used, depth + 1, input instanceof Variant));
  }
  return fields;
}

/** The function that encodes a draft, given all the keys of its metadata. */
export function finisher(names: readonly Uint8Array[]): (draft: Draft) => Uint8Array {
  const ids = new Map(names.map((name, id) => [decodeText(name), id]));
  return function finish(draft: Draft): Uint8Array {
    if (draft instanceof Uint8Array) return draft;
    if (Array.isArray(draft)) return arrayBytes(draft.map(finish));
    return objectBytes(
      [...draft].map(([key, value]) => ({ id: ids.get(key) as number, value: finish(value) })),
      names,
    );
  };
}

function entriesOf(input: object): Iterable<[string, VariantInput]> {
  if (input instanceof Map) return input;
  if (input instanceof Variant) {
    const values = input.values();
    return input.keys().map((key, index) => [key, values[index]]);
  }
  if ([Object.prototype, null].includes(Object.getPrototypeOf(input))) return Object.entries(input);
  throw new DataError('query', {
    reason: `a ${input.constructor.name} has no Variant form`,
    advice: 'Use primitiveVariant to give it one.',
  });
}

function scalarBytes(input: null | boolean | number | bigint | string | Uint8Array): Uint8Array {
  if (input === null) return primitiveBytes('null', input);
  if (input instanceof Uint8Array) return primitiveBytes('binary', input);
  if (typeof input === 'boolean') return primitiveBytes('boolean', input);
  if (typeof input === 'string') return primitiveBytes('string', input);
  if (typeof input !== 'bigint' && typeof input !== 'number')
    throw new DataError('query', `${typeof input} has no Variant form.`);
  if (typeof input === 'number' && (!Number.isSafeInteger(input) || Object.is(input, -0)))
    return primitiveBytes('double', input);
  const whole = BigInt(input);
  const bits = ([8, 16, 32, 64] as const).find((width) => BigInt.asIntN(width, whole) === whole);
  return bits ? primitiveBytes(`int${bits}`, whole) : primitiveBytes('decimal16', { unscaled: whole, scale: 0 });
}
