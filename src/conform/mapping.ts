import { type Data, DataType, type Field } from 'apache-arrow';
import { withParts } from '../arrow/array.ts';
import { nestedLike, withType } from '../arrow/fields.ts';
import { evenOffsets } from '../arrow/offsets.ts';
import { withoutDictionary } from '../arrow/take-indices.ts';
import type { Projection } from '../table/projection.ts';
import { type Constant, repeated } from './constants.ts';
import { matchByName } from './merge-schemas.ts';
import { typeKey } from './type-key.ts';
import { widen } from './widen.ts';

export const MISSING = -1;

/** Where a field of the merged table is in one file. */
export interface Mapping {
  /** Its position among the file's, or `MISSING`. */
  readonly source: number;
  readonly children: readonly Mapping[];
  /** What every row has where it is missing; by default null. */
  readonly fill?: Constant;
}

/** `unnamedLevels` is how many levels go by position: one for a list's item, two for a map's key and value. */
export function mapFields(merged: readonly Field[], stored: readonly Field[], unnamedLevels = 0): Mapping[] {
  const sources = unnamedLevels > 0 ? merged.map((_, i) => i) : matchByName(merged, stored);
  return merged.map(({ type }, i) => {
    const own = stored[sources[i]]?.type;
    if (!own || DataType.isNull(own)) return { source: MISSING, children: [] };
    const levels = DataType.isStruct(type) ? unnamedLevels - 1 : DataType.isMap(type) ? 2 : 1;
    return { source: sources[i], children: type.children ? mapFields(type.children, own.children, levels) : [] };
  });
}

/** What to read from a file for `projections` of the merged fields, and where each is in what comes. */
export function projectMappings(
  mappings: readonly Mapping[],
  projections: readonly Projection[],
  stored: readonly Field[],
): [Projection[], Mapping[]] {
  const reads: Projection[] = [];
  const results = projections.map(({ index, children }): Mapping => {
    const mapping = mappings[index];
    if (mapping.source === MISSING) return mapping;
    if (!children) return { ...mapping, source: reads.push({ index: mapping.source }) - 1 };
    const fields = stored[mapping.source].type.children;
    const [inner, innerResults] = projectMappings(mapping.children, children, fields);
    // A struct that has none of the wanted fields is still read for its nulls.
    if (inner.length === 0 && fields.length > 0) inner.push({ index: 0 });
    return { source: reads.push({ index: mapping.source, children: inner }) - 1, children: innerResults };
  });
  return [reads, results];
}

/** A file's array as one of the merged type. With `keepDictionaries`, a dictionary of the right values stays one. */
export function conform(data: Data, type: DataType, mappings: readonly Mapping[], keepDictionaries = false): Data {
  if (DataType.isDictionary(data.type) && !DataType.isDictionary(type)) {
    if (keepDictionaries && typeKey(data.type.dictionary) === typeKey(type)) return data;
    return conform(withoutDictionary(data), type, mappings);
  }
  if (DataType.isDictionary(type) || DataType.isUnion(type)) return data.clone(type);
  if (!type.children) return typeKey(data.type) === typeKey(type) ? data : widen(data, type);

  const childLength = data.children[0]?.length ?? data.length;
  const children = type.children.map((child, i) => {
    const { source, children, fill } = mappings[i];
    if (source === MISSING) return repeated(child.type, fill, childLength);
    return conform(data.children[source], child.type, children, keepDictionaries);
  });
  const offsets = data.valueOffsets ?? (DataType.isList(type) ? evenOffsets(data.length, data.stride) : undefined);
  const fields = retyped(type.children, children);
  return withParts(data, { type: nestedLike(type, fields), offsets, children });
}

/** `fields`, but with the type of any array that stayed a dictionary. */
export const retyped = (fields: readonly Field[], arrays: readonly Data[]): Field[] =>
  fields.map((field, i) => (typeKey(field.type) === typeKey(arrays[i].type) ? field : withType(field, arrays[i].type)));
