// A path into a Variant: down the shredded columns as far as they go, then through the bytes of `value`.

import { Binary, type Data, DataType, Dictionary, type Field, Int32, Vector } from 'apache-arrow';
import { makeArray } from '../arrow/array.ts';
import { withType } from '../arrow/fields.ts';
import { nullsOf } from '../arrow/nulls.ts';
import { allIndices, pick, throughDictionary, validIndices, validityOfIndices } from '../arrow/take-indices.ts';
import { METADATA, TYPED, VALUE, variantType } from '../arrow/variant-field.ts';
import { variantEnd } from '../paths/field.ts';
import type { Extracted, PathEnd } from '../paths/reading.ts';
import { type PathCursor, toChild, toItem } from '../paths/walk.ts';
import type { PathStep } from '../table/path.ts';
import { searchResiduals } from './residual-path.ts';
import { checkVariantType, childOf, positionOf, typedCode } from './shape.ts';
import { Code } from './types.ts';

/** Resolves `steps` against the Variant `field`. */
export function variantPath(field: Field, steps: readonly PathStep[]): PathEnd {
  checkVariantType(field.type);
  // The format lets a reader trust that an object or array is in `typed_value` wherever that is shredded as one.
  const positions: number[] = [];
  let group: DataType = field.type;
  let depth = 0;
  for (; depth < steps.length; depth++) {
    const typed = positionOf(group, TYPED);
    const child = typed < 0 ? -1 : shreddedChild(group.children[typed].type, steps[depth]);
    if (child < 0) break;
    positions.push(typed, child);
    group = group.children[typed].type.children[child].type;
  }
  const [shredded, rest] = [steps.slice(0, depth), steps.slice(depth)];

  const pathTo = (name: string): number[][] =>
    positionOf(group, name) < 0 ? [] : [[...positions, positionOf(group, name)]];
  const typed = rest.length === 0 ? group.children[positionOf(group, TYPED)] : undefined;
  const isScalar = typed && typedCode(typed.type) < Code.object;
  const parts = [...pathTo(VALUE), ...(typed ? pathTo(TYPED) : [])];
  return {
    field: variantEnd(field, steps, variantType(typed)),
    // Some leaf must be read, to learn how many items the lists on the way have.
    needs: [[positionOf(field.type, METADATA)], ...(parts.length > 0 ? parts : pathTo(TYPED))],
    leaf: isScalar ? { typed: pathTo(TYPED)[0], residuals: pathTo(VALUE) } : undefined,
    extract: (cursor) => extract(cursor, shredded, rest),
  };
}

function shreddedChild(typed: DataType, step: PathStep): number {
  if (typeof step === 'string') return DataType.isStruct(typed) ? positionOf(typed, step) : -1;
  return DataType.isList(typed) ? 0 : -1;
}

const toNamed = (cursor: PathCursor, name: string): PathCursor => toChild(cursor, positionOf(cursor.data.type, name));

/** `map[indices[i]]` for each slot; with no `indices`, all of `map`. */
const compose = (map: Int32Array, indices?: Int32Array): Int32Array => indices?.map((slot) => map[slot]) ?? map;

function extract(start: PathCursor, shredded: readonly PathStep[], rest: readonly PathStep[]): Extracted {
  let cursor: PathCursor = { data: start.data, indices: start.indices };
  for (const step of shredded) {
    const typed = toNamed(cursor, TYPED);
    cursor = typeof step === 'string' ? toNamed(typed, step) : toItem(typed, step);
  }
  const metadata = toNamed(start, METADATA);
  const { data: group } = cursor;
  let value = childOf(group, VALUE) ?? nullsOf(new Binary(), group.length);
  let { parents } = cursor;
  let indices = validIndices(group, cursor.indices);
  let typed: Data | undefined;
  let present: Int32Array;
  if (rest.length > 0) {
    const keys = throughDictionary(metadata.data, compose(metadata.indices, parents));
    const found = searchResiduals(keys, throughDictionary(value, indices), rest);
    if (found.parents) parents = parents ? compose(parents, found.parents) : found.parents;
    value = found.data;
    indices = validIndices(value, allIndices(value.length));
    present = found.damaged.length > 0 ? indices.slice() : indices;
    for (const slot of found.damaged) present[slot] = -1;
  } else {
    typed = childOf(group, TYPED);
    const last = shredded.at(-1);
    // Only an object's field can be missing: an item that holds nothing is a Variant null.
    present = last === undefined ? indices : typeof last === 'string' ? filled(indices, value, typed) : cursor.indices;
  }

  const children = [metadataFor(metadata, parents), pick(value, indices), ...(typed ? [pick(typed, indices)] : [])];
  const typedField = typed && withType(group.type.children[positionOf(group.type, TYPED)], typed.type);
  const type = variantType(typedField, children[0].type, children[1].type);
  const [validity, nulls] = validityOfIndices(present);
  return {
    data: makeArray({ type, length: present.length, nullCount: nulls, validity, children }),
    parents: start.parents ? compose(start.parents, parents) : parents,
  };
}

/** The rows in which either array has a value. */
function filled(indices: Int32Array, value: Data, typed: Data | undefined): Int32Array {
  const either = validIndices(value, indices).slice();
  const others = typed ? validIndices(typed, indices) : [];
  for (let i = 0; i < others.length; i++) if (others[i] >= 0) either[i] = others[i];
  return either;
}

/** The items of one row share its metadata through a dictionary, since there may be very many of them. */
function metadataFor({ data, indices }: PathCursor, parents: Int32Array | undefined): Data {
  if (!parents) return pick(data, indices);
  const [entries, entryIndices] = throughDictionary(data, compose(indices, parents));
  const [validity, nulls] = validityOfIndices(entryIndices);
  const type = new Dictionary(entries.type, new Int32());
  return makeArray({
    type,
    length: entryIndices.length,
    nullCount: nulls,
    validity,
    values: entryIndices,
    dictionary: new Vector([entries]),
  });
}
