// Hive's convention: a folder named key=value gives every row under it that value.

import { DateDay, Field, Int64, Utf8 } from 'apache-arrow';
import { utf8 } from '../../io/utf8.ts';
import { decoded } from '../../remote/address.ts';
import type { Scalar } from '../../table/zone-maps.ts';

const HIVE_NULL = '__HIVE_DEFAULT_PARTITION__';
/** DuckDB's. It is taken as null only among numbers or dates. */
const DUCKDB_NULL = 'NULL';
const DAY_MILLIS = 86_400_000;

/** A column that has one value for each file. */
export interface Partition {
  readonly field: Field;
  /** By file; undefined is null. */
  readonly values: readonly (Scalar | undefined)[];
}

/** The types that are tried in turn. A parser gives undefined for text that is not of its type. */
const TYPES = [
  { type: new Int64(), parse: parseInteger },
  { type: new DateDay(), parse: parseDate },
];

export const hasPartitions = (name: string): boolean => keysOf(name).size > 0;

/** One column for each key in the paths, in the order in which they appear. */
export function partitionsOf(names: readonly string[]): Partition[] {
  const paths = names.map(keysOf);
  const keys = new Set(paths.flatMap((path) => [...path.keys()]));
  return [...keys].map((key) => {
    const texts = paths.map((path) => (path.get(key) === HIVE_NULL ? undefined : path.get(key)));
    for (const { type, parse } of TYPES) {
      const values = texts.map((text) => (text === undefined ? undefined : parse(text)));
      const fits = texts.every((text, i) => values[i] !== undefined || text === undefined || text === DUCKDB_NULL);
      if (fits && values.some((value) => value !== undefined)) return { field: new Field(key, type, true), values };
    }
    return textPartition(key, texts);
  });
}

export function textPartition(name: string, texts: readonly (string | undefined)[]): Partition {
  const values = texts.map((text) => (text === undefined ? undefined : utf8(text)));
  return { field: new Field(name, new Utf8(), true), values };
}

/** What to call the column that names each row's file. */
export function fileColumnName(taken: readonly Field[]): string {
  let name = '_file';
  while (taken.some((field) => field.name === name)) name = `_${name}`;
  return name;
}

function keysOf(name: string): Map<string, string> {
  const pairs = name
    .split('/')
    .slice(0, -1)
    .map((folder) => /^([^=]+)=(.*)$/s.exec(folder));
  return new Map(pairs.flatMap((pair) => (pair ? [[unescaped(pair[1]), unescaped(pair[2])]] : [])));
}

/** A percent sign that starts no valid escape stands for itself. */
const unescaped = (text: string): string => text.replace(/(%[\da-f]{2})+/gi, decoded);

/** `month=03` is a number, but the zeros of `zip=00501` are part of it. */
function parseInteger(text: string): bigint | undefined {
  if (!/^(\d{1,2}|-?[1-9]\d{0,18})$/.test(text)) return undefined;
  const value = BigInt(text);
  return BigInt.asIntN(64, value) === value ? value : undefined;
}

function parseDate(text: string): bigint | undefined {
  const millis = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : Number.NaN;
  // A day past the month's end would roll over.
  const isReal = !Number.isNaN(millis) && new Date(millis).toISOString().startsWith(text);
  return isReal ? BigInt(millis / DAY_MILLIS) : undefined;
}
