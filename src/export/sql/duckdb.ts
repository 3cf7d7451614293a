import type { Field } from 'apache-arrow';
import {
  AS_PARQUET,
  cannotSay,
  checkFormat,
  type Dialect,
  hasAmbiguousNames,
  isAddress,
  type Relation,
  type SqlSource,
} from './dialect.ts';

const name = (text: string): string => `"${text.replaceAll('"', '""') || ' '}"`;

function text(value: string): string {
  const parts = value.split('\0').map((part) => `'${part.replaceAll("'", "''")}'`);
  return parts.length === 1 ? parts[0] : `(${parts.join(' || chr(0) || ')})`;
}

const unglobbed = (path: string): string => (isAddress(path) ? path : path.replace(/[[*?]/g, '[$&]'));

/** A pattern where that finds just the folder's files, in their order; otherwise a list. */
function filesOf({ format, location, folder }: SqlSource): string {
  if (!folder) return text(unglobbed(location));
  const { files, isWhole } = folder;
  const isFound = (file: string, i: number): boolean => file.endsWith(`.${format}`) && (i === 0 || files[i - 1] < file);
  if (isWhole && !isAddress(location) && files.every(isFound)) return text(`${unglobbed(location)}/**/*.${format}`);
  return `[\n  ${files.map((file) => text(unglobbed(file))).join(',\n  ')}\n]`;
}

function relation(source: SqlSource, fields: readonly Field[]): Relation {
  checkFormat(DUCKDB, source);
  const { format, location, folder } = source;
  const fileColumn = folder?.fileColumn;
  const naming = fileColumn === undefined ? '' : `, filename = ${text(fields[fileColumn].name)}`;
  const files = filesOf(source) + naming;
  const own = fields.map((field) => name(field.name));
  // DuckDB would give a file's whole address, where we give its path.
  const reachable = own.map((sql, i) => (i === fileColumn && isAddress(location) ? undefined : sql));
  if (format !== 'parquet') {
    const parsed = fields.map(({ name }, i) => (name === 'record' ? `json::variant as ${own[i]}` : own[i]));
    const scan = `read_${format === 'jsonl' ? 'ndjson' : 'json'}_objects(${files})`;
    const from = `(select ${parsed.join(', ')}, ordinality from ${scan} with ordinality)`;
    return { from, columns: reachable, isPlain: false, storedOrder: 'ordinality' };
  }
  const scan = `read_parquet(${files}${folder ? ', union_by_name = true' : ''})`;
  if (!hasAmbiguousNames(fields) && !fields.some((field) => /^file_(index|row_number)$/i.test(field.name)))
    return { from: scan, columns: reachable, isPlain: !folder, storedOrder: 'file_index, file_row_number' };
  // These columns go by position, and DuckDB puts those of a folder in an order of its own.
  if (folder) throw cannotSay(DUCKDB, "tell this folder's columns apart by their names", AS_PARQUET);
  const columns = fields.map((_, i) => `column${i + 1}`);
  const from = `${scan} with ordinality as source(${columns.join(', ')}, position)`;
  return { from, columns, isPlain: false, storedOrder: 'source.position' };
}

const variantItems = (array: string): string =>
  `case when variant_typeof(${array}) like 'ARRAY%' then try_cast(${array} as variant[]) end`;

export const DUCKDB: Dialect = {
  label: 'DuckDB',
  relation,
  name,
  text,
  bytes: (hex) => `from_hex('${hex}')`,
  like: (value, operator, pattern) =>
    `${value} ${operator} ${text(pattern)}${pattern.includes('\\') ? " escape '\\'" : ''}`,
  item: (list, index) => `${list}[${index + 1}]`,
  entry: (map, key) => `${map}[${key}]`,
  size: (value, of) => `${of === 'map' ? 'cardinality' : 'len'}(${value})`,
  lambda: (variable, body) => `lambda ${variable}: ${body}`,
  transform: (list, variable, body) => `list_transform(${list}, lambda ${variable}: ${body})`,
  any: (list, variable, condition) => `coalesce(list_bool_or(${DUCKDB.transform(list, variable, condition)}), false)`,
  sum: (doubles) => `list_reduce(${doubles}, lambda a, b: a + b, 0e0)`,
  variantStep: (variant, step) => `${variant}[${typeof step === 'number' ? step + 1 : text(step)}]`,
  variantHas: (variant, step) =>
    typeof step === 'number'
      ? `coalesce(len(${variantItems(variant)}) > ${step}, false)`
      : `coalesce(list_contains(variant_keys(${variant}), ${text(step)}), false)`,
  variantItems,
  variantKeyCount: (object) => `len(variant_keys(${object}))`,
  variantType: (variant) => `variant_typeof(${variant})`,
  kinds: {
    null: ['VARIANT_NULL'],
    object: ['OBJECT%'],
    array: ['ARRAY%'],
    boolean: ['BOOL%', 'boolean'],
    int: ['%INT%', 'hugeint'],
    decimal: ['DECIMAL%', 'decimal(38, 18)'],
    float: ['FLOAT', 'float'],
    double: ['DOUBLE', 'double'],
    string: ['VARCHAR', 'varchar'],
    binary: ['BLOB', 'blob'],
    date: ['DATE', 'date'],
    timestamp: ['TIMESTAMP_MICROS_TZ', 'timestamptz'],
    timestamp_ntz: ['TIMESTAMP_MICROS', 'timestamp'],
    timestamp_nanos: ['TIMESTAMP_NANOS_TZ', 'timestamptz_ns'],
    timestamp_ntz_nanos: ['TIMESTAMP_NANOS', 'timestamp_ns'],
    time: ['TIME_MICROS', 'time'],
    uuid: ['UUID', 'uuid'],
  },
};
