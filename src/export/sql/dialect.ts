import type { Field } from 'apache-arrow';
import { DataError } from '../../errors.ts';
import type { VariantType } from '../../variant/types.ts';

export interface SqlSource {
  /** `json` is an array of records, or records that span lines. */
  readonly format: 'parquet' | 'jsonl' | 'json' | 'ipc' | 'lance' | 'mixed';
  /** A file's or folder's name or path, or a URL. */
  readonly location: string;
  readonly folder?: SqlFolder;
}

interface SqlFolder {
  /** The path or URL of each file, in the table's order. */
  readonly files: readonly string[];
  /** Whether they are all the data files below the source's location. */
  readonly isWhole: boolean;
  /** The position of the column that names each row's file. */
  readonly fileColumn?: number;
}

/** The rows of a source, as a query sees them. */
export interface Relation {
  readonly from: string;
  /** What to call each top-level column. Only a folder's file column can be out of reach. */
  readonly columns: readonly (string | undefined)[];
  /** Whether `*` gives just those, under their own names. */
  readonly isPlain: boolean;
  /** Sorts rows as they are stored. */
  readonly storedOrder: string;
}

/** Variant types as the engines tell them apart. */
export type VariantKind = Exclude<VariantType, `int${number}` | `decimal${number}`> | 'int' | 'decimal';

/** How one engine spells each thing. Arguments are SQL, unless they are named for a key, a text or an index. */
export interface Dialect {
  readonly label: string;
  relation(source: SqlSource, fields: readonly Field[]): Relation;
  name(text: string): string;
  text(text: string): string;
  bytes(hex: string): string;
  /** `pattern` escapes with a backslash. */
  like(value: string, operator: 'like' | 'ilike', pattern: string): string;
  item(list: string, index: number): string;
  entry(map: string, key: string): string;
  size(value: string, of: 'list' | 'map'): string;
  lambda(variable: string, body: string): string;
  transform(list: string, variable: string, body: string): string;
  /** Never null. */
  any(list: string, variable: string, condition: string): string;
  /** 0 for no items, and null if any is. */
  sum(doubles: string): string;
  variantStep(variant: string, step: string | number): string;
  variantHas(variant: string, step: string | number): string;
  variantItems(array: string): string;
  variantKeyCount(object: string): string;
  /** A Variant's type, in the engine's words. */
  variantType(variant: string): string;
  /** For each kind that the engine has: a LIKE pattern for those words, and the SQL type of a scalar. */
  readonly kinds: Partial<Record<VariantKind, readonly [pattern: string, type?: string]>>;
}

export const cannotSay = ({ label }: Pick<Dialect, 'label'>, what: string, advice: string): DataError =>
  new DataError('unsupported', `${label} SQL cannot ${what}. ${advice}`);

/** Both engines match names in any case. */
export const hasAmbiguousNames = (fields: readonly Field[]): boolean =>
  new Set(['', ...fields.map(({ name }) => name.toLowerCase())]).size <= fields.length;

export const isAddress = (location: string): boolean => /^https?:/.test(location);

export const AS_PARQUET = 'Export it as Parquet, and query that.';

const OTHER_FORMATS = {
  ipc: 'Arrow files without an extension',
  lance: 'Lance without an extension',
  mixed: 'files of several formats as one table',
};

export function checkFormat(dialect: Dialect, { format }: SqlSource): void {
  if (format === 'ipc' || format === 'lance' || format === 'mixed')
    throw cannotSay(dialect, `read ${OTHER_FORMATS[format]}`, AS_PARQUET);
}
