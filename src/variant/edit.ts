// Edits lay out anew only the containers on the way to the change. All other values move as bytes.

import { corrupt, DataError } from '../errors.ts';
import { compareBytes } from '../io/compare-bytes.ts';
import { utf8 } from '../io/utf8.ts';
import { decodeText } from '../values/bytes-text.ts';
import { draftOf, finisher, type VariantInput } from './build.ts';
import { bodySizeAt, keyIdAt } from './cursor.ts';
import { arrayBytes, type EncodedField, metadataBytes, objectBytes } from './encode.ts';
import { metadataFault, OVERLAP } from './faults.ts';
import { Keys } from './keys.ts';
import { Variant, type VariantPath } from './variant.ts';

/**
 * Sets the field that `path` ends with, in an object that must exist.
 * The metadata stays as it is, unless there are new keys: those go after the others, so that no id changes.
 */
export function insertField(variant: Variant, path: VariantPath, input: VariantInput): Variant {
  const [parents, key] = splitPath(path);
  if (variant.get(...parents)?.type !== 'object')
    throw new DataError('query', `there is no object at ${JSON.stringify(parents)} to put a field in.`);
  const used = new Set([decodeText(key)]);
  const draft = draftOf(input, used, path.length);
  const known = namesOf(variant);
  for (const name of known) used.delete(decodeText(name));
  const names = [...known, ...[...used].map(utf8).sort(compareBytes)];
  const field = { id: names.findIndex((name) => compareBytes(name, key) === 0), value: finisher(names)(draft) };
  const value = rewrite(variant, parents, names, (fields) => [...without(fields, key, names), field]);
  return new Variant(used.size > 0 ? metadataBytes(names) : variant.metadata, value);
}

/** Takes out the field that `path` ends with, if there is one. The metadata stays as it is. */
export function removeField(variant: Variant, path: VariantPath): Variant {
  const [parents, key] = splitPath(path);
  if (!variant.get(...path)) return variant;
  const names = namesOf(variant);
  return new Variant(
    variant.metadata,
    rewrite(variant, parents, names, (fields) => without(fields, key, names)),
  );
}

function splitPath(path: VariantPath): [VariantPath, Uint8Array] {
  const key = path.at(-1);
  if (typeof key !== 'string') throw new DataError('query', "the path of a field must end with the field's key.");
  return [path.slice(0, -1), utf8(key)];
}

function namesOf({ metadata }: Variant): Uint8Array[] {
  const keys = new Keys();
  keys.pointAt(metadata);
  if (!keys.areSound()) throw corrupt(metadataFault(metadata));
  return keys.all();
}

const without = (fields: EncodedField[], key: Uint8Array, names: Uint8Array[]): EncodedField[] =>
  fields.filter(({ id }) => compareBytes(names[id], key) !== 0);

/** The bytes of `container`, with `change` made to the object at `path`, which exists. */
function rewrite(
  container: Variant,
  path: VariantPath,
  names: Uint8Array[],
  change: (fields: EncodedField[]) => EncodedField[],
): Uint8Array {
  const [step, ...rest] = path;
  const children = container.values();
  const values = children.map(({ value }) => value);
  if (values.reduce((size, value) => size + value.length, 0) > bodySizeAt(container.value, 0)) throw corrupt(OVERLAP);
  // Checks that each key is in the metadata.
  const keys = container.keys();
  if (path.length > 0) {
    const index = typeof step === 'number' ? step : keys.indexOf(decodeText(utf8(step)));
    values[index] = rewrite(container.get(step) as Variant, rest, names, change);
  }
  if (container.type === 'array') return arrayBytes(values);
  const fields = values.map((value, index) => ({ id: keyIdAt(container.value, 0, index), value }));
  return objectBytes(path.length > 0 ? fields : change(fields), names);
}
