import type { Data, Field, RecordBatch, Schema } from 'apache-arrow';
import { DataType } from 'apache-arrow';
import { DataError } from '../../errors.ts';
import { valuesType } from '../../paths/field.ts';
import { pathReader } from '../../paths/path-reader.ts';
import { pathText } from '../../paths/text.ts';
import type { ColumnPath } from '../../table/path.ts';
import { type Projection, projectionOf } from '../../table/projection.ts';
import { typeLabel } from '../../values/type-label.ts';
import { isVariant } from '../../variant/field.ts';
import { Code } from '../../variant/types.ts';
import { FAMILIES, familyOf } from '../evaluate/family.ts';
import { type Lane, laneOf } from '../evaluate/lanes.ts';
import { valuesOf } from '../evaluate/values.ts';
import { scalarLanes, variantParts } from '../evaluate/variant-lanes.ts';
import { hasAnyStep } from '../language/bind.ts';
import { fixedKeys, type Keys, keysOf } from './keys.ts';
import { variantKeys } from './variant-keys.ts';

export interface SortKey {
  readonly path: ColumnPath;
  readonly isDescending?: boolean;
}

/** Whether rows can be sorted by a path, without `[*]`, that ends at this field. */
export const isSortable = (field: Field): boolean =>
  isVariant(field) || familyOf(field) !== undefined || DataType.isNull(valuesType(field));

/** Each value's key starts with a word for its kind, counted from 1 so that no inverted kind is this. */
const NULL_KIND = 0xffff_ffff;
const CONTAINER_KIND = FAMILIES.length + 1;
/** A small batch of indices into a dictionary of long values can stand for any size. */
const MOST_BATCH_WORDS = 2 ** 27;

/** The keys of some of a column's slots. */
interface Part {
  readonly kind: number;
  readonly keys: Keys;
  readonly slots: Int32Array;
}

export interface KeyReader {
  readonly columns: readonly Projection[];
  /** One key for each row of a batch that was read with `columns`. */
  keysOf(batch: RecordBatch): Keys;
}

export async function keyReader(schema: Schema, sort: readonly SortKey[]): Promise<KeyReader> {
  const readers = await Promise.all(sort.map(({ path }) => pathReader(schema, path)));
  for (const [i, { field }] of readers.entries()) {
    const { path } = sort[i];
    if (isSortable(field) && !hasAnyStep(path)) continue;
    const fault = hasAnyStep(path) ? 'has many values in a row' : `is ${typeLabel(field)}, which has no order`;
    throw new DataError('query', `\`${pathText(schema.fields, path)}\` ${fault}. Sort by one field or item of it.`);
  }
  const columns = projectionOf(readers.flatMap(({ needs }) => needs));
  const dictionaries = new WeakMap<Data, Keys>();

  function partOf({ field, entries, slots }: Lane, isInVariant: boolean): Part[] {
    const family = familyOf(field);
    if (!family) return [];
    if (isInVariant) {
      const keys = variantKeys(valuesOf(entries), entries.length, family);
      return [{ kind: FAMILIES.indexOf(family.name) + 1, keys, slots }];
    }
    const keys = dictionaries.get(entries) ?? keysOf(valuesOf(entries), entries.length);
    dictionaries.set(entries, keys);
    return [{ kind: 1, keys, slots }];
  }

  function partsOf(field: Field, data: Data): Part[] {
    if (!isVariant(field)) return partOf(laneOf(field, data), false);
    const variant = variantParts(data);
    const slots = new Int32Array(variant.codes).map((code) => (code >= Code.object ? 0 : -1));
    const containers = { kind: CONTAINER_KIND, keys: fixedKeys(1, 0), slots };
    return [containers, ...scalarLanes(variant).flatMap((lane) => partOf(lane, true))];
  }

  return {
    columns,
    keysOf(batch) {
      const parts = readers.map(({ field, extract }) => partsOf(field, extract(batch, columns).data));
      return joinParts(parts, sort, batch.numRows);
    },
  };
}

function joinParts(columns: readonly Part[][], sort: readonly SortKey[], count: number): Keys {
  const offsets = new Uint32Array(count + 1);
  for (const { keys, slots } of columns.flat()) {
    for (let row = 0; row < count; row++)
      if (slots[row] >= 0) offsets[row + 1] += keys.offsets[slots[row] + 1] - keys.offsets[slots[row]];
  }
  let size = 0;
  for (let row = 1; row <= count; row++) {
    size += offsets[row] + columns.length;
    offsets[row] = size;
  }
  if (size > MOST_BATCH_WORDS)
    throw new DataError('limit', 'these values are too long to sort by. Sort by another column.');
  const words = new Uint32Array(size).fill(NULL_KIND);
  const ends = offsets.slice(0, count);
  for (const [i, parts] of columns.entries()) {
    for (let row = 0; row < count; row++) ends[row]++;
    for (const part of parts) appendPart(part, sort[i].isDescending ? -1 : 0, words, ends);
  }
  return { words, offsets };
}

function appendPart({ kind, keys, slots }: Part, flip: number, words: Uint32Array, ends: Uint32Array): void {
  const { words: source, offsets } = keys;
  for (let row = 0; row < ends.length; row++) {
    const slot = slots[row];
    if (slot < 0) continue;
    let to = ends[row];
    words[to - 1] = kind ^ flip;
    for (let at = offsets[slot], end = offsets[slot + 1]; at < end; at++) words[to++] = source[at] ^ flip;
    ends[row] = to;
  }
}
