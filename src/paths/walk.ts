// One step of a path, taken for all the rows of a batch at once.

import type { Data } from 'apache-arrow';
import { startOf } from '../arrow/offsets.ts';
import { throughDictionary } from '../arrow/take-indices.ts';
import { utf8 } from '../io/utf8.ts';
import type { PathStep } from '../table/path.ts';

/** Where a path has led so far. */
export interface PathCursor {
  readonly data: Data;
  /** A row of `data` for each result, or -1. */
  readonly indices: Int32Array;
  /** After a step to any item, the slot at the start of the walk that each result came from. */
  readonly parents?: Int32Array;
}

/** To a struct's child. */
export function toChild(cursor: PathCursor, position: number): PathCursor {
  const [struct, indices] = throughDictionary(cursor.data, cursor.indices);
  return { data: struct.children[position], indices, parents: cursor.parents };
}

/** To one item of a list, or to each. */
export function toItem(cursor: PathCursor, step: Exclude<PathStep, string>): PathCursor {
  const [list, rows] = throughDictionary(cursor.data, cursor.indices);
  const [data] = list.children;
  const lengthOf = (row: number): number => (row < 0 ? 0 : startOf(list, row + 1) - startOf(list, row));
  if (typeof step === 'number') {
    const indices = rows.map((row) =>
      step >= -lengthOf(row) && step < lengthOf(row) ? startOf(list, row + +(step < 0)) + step : -1,
    );
    return { data, indices, parents: cursor.parents };
  }
  const indices = new Int32Array(rows.reduce((sum, row) => sum + lengthOf(row), 0));
  const parents = new Int32Array(indices.length);
  for (let i = 0, at = 0; i < rows.length; i++) {
    for (let item = 0, length = lengthOf(rows[i]); item < length; item++, at++) {
      indices[at] = startOf(list, rows[i]) + item;
      parents[at] = cursor.parents ? cursor.parents[i] : i;
    }
  }
  return { data, indices, parents };
}

/** To the entry of a map whose key, in the child at `keyPosition`, is `key`. Of repeated keys the last counts. */
export function toEntry(cursor: PathCursor, keyPosition: number, key: string | number): PathCursor {
  const all = toItem({ data: cursor.data, indices: cursor.indices }, { any: true });
  const [keys, rows] = throughDictionary(all.data.children[keyPosition], all.indices);
  const matches = typeof key === 'string' ? textMatcher(keys, key) : (row: number) => Number(keys.values[row]) === key;
  const indices = new Int32Array(cursor.indices.length).fill(-1);
  all.parents?.forEach((parent, entry) => {
    if (rows[entry] >= 0 && matches(rows[entry])) indices[parent] = all.indices[entry];
  });
  return { data: all.data, indices, parents: cursor.parents };
}

function textMatcher({ valueOffsets: offsets, values }: Data, key: string): (row: number) => boolean {
  const bytes = utf8(key);
  return (row) =>
    offsets[row + 1] - offsets[row] === bytes.length && bytes.every((byte, i) => values[offsets[row] + i] === byte);
}
