// One step of a path, taken for all the rows of a batch at once.

import { type Data, DataType } from 'apache-arrow';
import { throughDictionary } from '../arrow/slots.ts';
import type { PathStep } from '../table/path.ts';

/** Where a path has led so far. */
export interface Place {
  readonly data: Data;
  /** A row of `data` for each result, or -1. */
  readonly slots: Int32Array;
  /** After a step to any item, the slot at the start of the walk that each result came from. */
  readonly parents?: Int32Array;
}

/** To a struct's child. */
export function toChild(place: Place, position: number): Place {
  const [struct, slots] = throughDictionary(place.data, place.slots);
  return { data: struct.children[position], slots, parents: place.parents };
}

const startOf = (list: Data, row: number): number =>
  DataType.isFixedSizeList(list.type) ? row * list.stride : list.valueOffsets[row];

/** To one item of a list, or to each. */
export function toItem(place: Place, step: Exclude<PathStep, string>): Place {
  const [list, rows] = throughDictionary(place.data, place.slots);
  const [data] = list.children;
  const lengthOf = (row: number): number => (row < 0 ? 0 : startOf(list, row + 1) - startOf(list, row));
  if (typeof step === 'number') {
    const slots = rows.map((row) => (step >= 0 && step < lengthOf(row) ? startOf(list, row) + step : -1));
    return { data, slots, parents: place.parents };
  }
  const slots = new Int32Array(rows.reduce((sum, row) => sum + lengthOf(row), 0));
  const parents = new Int32Array(slots.length);
  for (let i = 0, at = 0; i < rows.length; i++) {
    for (let item = 0, length = lengthOf(rows[i]); item < length; item++, at++) {
      slots[at] = startOf(list, rows[i]) + item;
      parents[at] = place.parents ? place.parents[i] : i;
    }
  }
  return { data, slots, parents };
}

/** To the entry of a map whose key, in the child at `keyPosition`, is `key`. Of repeated keys the last counts. */
export function toEntry(place: Place, keyPosition: number, key: string | number): Place {
  const all = toItem({ data: place.data, slots: place.slots }, { any: true });
  const [keys, rows] = throughDictionary(all.data.children[keyPosition], all.slots);
  const matches = typeof key === 'string' ? textMatcher(keys, key) : (row: number) => Number(keys.values[row]) === key;
  const slots = new Int32Array(place.slots.length).fill(-1);
  all.parents?.forEach((parent, entry) => {
    if (rows[entry] >= 0 && matches(rows[entry])) slots[parent] = all.slots[entry];
  });
  return { data: all.data, slots, parents: place.parents };
}

function textMatcher({ valueOffsets: offsets, values }: Data, key: string): (row: number) => boolean {
  const bytes = new TextEncoder().encode(key);
  return (row) =>
    offsets[row + 1] - offsets[row] === bytes.length && bytes.every((byte, i) => values[offsets[row] + i] === byte);
}
