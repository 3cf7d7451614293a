import type { DataType, Field } from 'apache-arrow';
import { type DataError, unsupported } from '../../errors.ts';
import { FORMATS } from '../../formats/registry.ts';
import type { TableLog } from '../../table/files.ts';
import type { ReadingReport } from '../../table/reading.ts';
import type { Table } from '../../table/table.ts';
import type { VariantType } from '../../variant/types.ts';

export interface SqlSource {
  readonly format: Table['format'];
  /** A file's or folder's name or path, or a URL. */
  readonly location: string;
  readonly folder?: SqlFolder;
  /** Set for a table whose log names its files. `location` is then its folder. */
  readonly log?: TableLog & Pick<SqlFolder, 'fileColumn'>;
  /** Of CSV and JSON. */
  readonly reading?: ReadingReport;
  readonly isInArchive?: boolean;
  /** Given if the last column is not stored, but counts the rows. */
  readonly rangeIndex?: { readonly start: bigint; readonly step: bigint };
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
  /** A statement that must be run first. */
  readonly prelude?: string;
  readonly from: string;
  /** What to call each top-level column. Only a folder's file column can be out of reach. */
  readonly columns: readonly (string | undefined)[];
  /** Whether `*` gives just those, under their own names. */
  readonly isPlain: boolean;
  /** Sorts rows as they are stored. A table with a log has no order of its own. */
  readonly storedOrder?: string;
  /** A row's place in its Parquet file, from 0. */
  readonly rowNumber?: string;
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
  /** Bytes as the text that they spell. */
  decoded(value: string): string;
  /** A column's values in a type that compares as ours does. */
  comparable(value: string, field: Field): string;
  readonly readsInt96AsInstant: boolean;
  /** Whether it can filter by a window function. */
  readonly hasQualify?: boolean;
  /** What a clock in UTC shows at an instant, as a timestamp with no zone. */
  utcClock(instant: string): string;
  /** Of a date or a timestamp. One with no zone is taken as UTC. */
  epochNanoseconds(value: string, isInNanoseconds: boolean): string;
  /** Text in a form that a search compares, with no case. */
  fold(text: string): string;
  readonly foldComposesAccents: boolean;
  /** `pattern` escapes with a backslash. */
  like(value: string, operator: 'like' | 'ilike', pattern: string): string;
  /** Where they are not DuckDB's. Undefined for a type that the engine lacks. */
  readonly typeNames: Readonly<Record<string, string | undefined>>;
  /** The functions and operators that are not spelled as ours are, for these types of argument. */
  readonly calls: Readonly<Record<string, (args: readonly string[], types: readonly DataType[]) => string | undefined>>;
  setZone(zone: string): string;
  list(items: readonly string[]): string;
  /** A negative index counts from the end. */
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
  unsupported(`${label} SQL cannot ${what}`, advice);

/** Both engines match names in any case. */
export const hasAmbiguousNames = (fields: readonly Field[]): boolean =>
  new Set(['', ...fields.map(({ name }) => name.toLowerCase())]).size <= fields.length;

export const isAddress = (location: string): boolean => /^https?:/.test(location);

export const AS_PARQUET = 'Export it as Parquet, and query that.';

export function checkFormat(dialect: Dialect, { format, reading, isInArchive }: SqlSource): void {
  if (isInArchive) throw cannotSay(dialect, 'read within a ZIP archive', 'Unpack it, and open what is in it.');
  if (reading?.encoding) throw cannotSay(dialect, `read text in ${reading.encoding}`, AS_PARQUET);
  if (format !== 'csv' && reading?.columns.length)
    throw cannotSay(
      dialect,
      "give JSON's keys the same types",
      'Read its keys as each record has them, or export it as Parquet.',
    );
  if (format === 'mixed') throw cannotSay(dialect, 'read files of several formats as one table', AS_PARQUET);
  const { label, isQueryable } = FORMATS[format];
  if (!isQueryable) throw cannotSay(dialect, `read ${label} files without an extension`, AS_PARQUET);
}

/** `from` reads a table by its log. */
export function loggedRelation(dialect: Dialect, from: string, { log }: SqlSource, fields: readonly Field[]): Relation {
  if (hasAmbiguousNames(fields)) throw cannotSay(dialect, "tell this table's columns apart by their names", AS_PARQUET);
  const columns = fields.map((field, i) => (i === log?.fileColumn ? undefined : dialect.name(field.name)));
  return { from, columns, isPlain: log?.fileColumn === undefined };
}
