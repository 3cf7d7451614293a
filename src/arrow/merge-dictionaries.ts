import { type Data, DataType, type Dictionary, type Vector } from 'apache-arrow';
import { corrupt, overLimit } from '../errors.ts';
import { getBit } from './bitmap.ts';
import { countRows, runsOf, type Selection } from './runs.ts';
import { isValidAt, withoutDictionary } from './take-indices.ts';

const UNUSED = -1;
const USED = 0;

/**
 * Selects the entries that `indices`, gathered from `selections`, use in their several dictionaries,
 * and rewrites `indices` in place to count through that selection. Ordered categories are all kept, for their order.
 */
export function mergeDictionaries(
  type: Dictionary,
  selections: readonly Selection[],
  indices: Data['values'],
  validity: Uint8Array | undefined,
): Selection[] {
  // For each dictionary, where each of its entries goes.
  const places = new Map<Vector, Int32Array>();
  const eachIndex = (visit: (row: number, entry: number, place: Int32Array) => void): void => {
    let row = 0;
    for (const selection of selections) {
      const dictionary = selection.data.dictionary as Vector;
      const place = places.get(dictionary) ?? new Int32Array(dictionary.length).fill(type.isOrdered ? USED : UNUSED);
      places.set(dictionary, place);
      for (const end = row + countRows([selection]); row < end; row++) {
        if (!validity || getBit(validity, row)) visit(row, Number(indices[row]), place);
        else indices[row] = toIndex(0);
      }
    }
  };
  const toIndex = type.indices.bitWidth > 32 ? BigInt : Number;

  let used = 0;
  eachIndex((_, entry, place) => {
    if (place[entry] === undefined) throw corrupt(`the dictionary has no entry ${entry}`);
    if (place[entry] === UNUSED) used++;
    place[entry] = USED;
  });
  const capacity = 2 ** (type.indices.bitWidth - Number(type.indices.isSigned));
  // Comparing values is slow, so equal entries are joined only when the indices would not fit otherwise.
  const entries = placeEntries(places, type.isOrdered || used > capacity);
  if (countRows(entries) > capacity)
    throw overLimit(`the dictionaries hold more values than ${type.indices} can count`);
  eachIndex((row, entry, place) => {
    indices[row] = toIndex(place[entry]);
  });
  return entries;
}

/** Numbers the used entries in order. With `joinsEqual`, equal ones get the same number. */
function placeEntries(places: Map<Vector, Int32Array>, joinsEqual: boolean): Selection[] {
  const seen = new Map<string, number>();
  const entries: Selection[] = [];
  let next = 0;
  for (const [dictionary, place] of places) {
    let entry = 0;
    for (const data of dictionary.data) {
      const rows = new Int32Array(data.length);
      let count = 0;
      for (let row = 0; row < data.length; row++, entry++) {
        if (place[entry] === UNUSED) continue;
        const key = joinsEqual ? identity(data, row) : undefined;
        place[entry] = (key === undefined ? undefined : seen.get(key)) ?? next;
        if (place[entry] !== next) continue;
        if (key !== undefined) seen.set(key, next);
        rows[count++] = row;
        next++;
      }
      entries.push({ data, runs: runsOf(rows.subarray(0, count), data.length) });
    }
  }
  return entries;
}

/** The same text for rows that store the same bytes. */
function identity(data: Data, row: number): string {
  if (!isValidAt(data, row)) return 'null';
  const { type, values, valueOffsets, stride, children } = data;
  if (data.dictionary) return identity(withoutDictionary(data.slice(row, 1)), 0);
  if (DataType.isBool(type)) return String(getBit(values, data.offset + row));
  if (DataType.isStruct(type)) return `(${children.map((child) => identity(child, row))})`;
  if (DataType.isUnion(type)) {
    const child = children[type.typeIdToChildIndex[data.typeIds[row]]];
    return `${data.typeIds[row]}:${identity(child, valueOffsets?.[row] ?? row)}`;
  }
  const [start, end] = [row, row + 1].map((edge) => valueOffsets?.[edge] ?? edge * stride);
  if (children.length > 0)
    return `[${Array.from({ length: end - start }, (_, i) => identity(children[0], start + i))}]`;
  const width = values.BYTES_PER_ELEMENT;
  return new Uint8Array(values.buffer, values.byteOffset + start * width, (end - start) * width).join(' ');
}
