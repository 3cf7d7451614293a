import type { Field } from 'apache-arrow';
import { AS_PARQUET, cannotSay, type Dialect, hasAmbiguousNames, type Relation, type SqlSource } from './dialect.ts';

const name = (text: string): string => `"${text.replaceAll('"', '""') || ' '}"`;

function text(value: string): string {
  const parts = value.split('\0').map((part) => `'${part.replaceAll("'", "''")}'`);
  return parts.length === 1 ? parts[0] : `(${parts.join(' || chr(0) || ')})`;
}

function relation({ format, location, isFolder }: SqlSource, fields: readonly Field[]): Relation {
  if (format !== 'parquet' && format !== 'jsonl')
    throw cannotSay(DUCKDB, 'read this format without an extension', AS_PARQUET);
  const path = /^https?:/.test(location) ? location : location.replace(/[[*?]/g, '[$&]');
  const files = text(isFolder ? `${path}/**/*.${format}` : path);
  const own = fields.map((field) => name(field.name));
  if (format === 'jsonl') {
    const columns = fields.map(({ name }, i) => (name === 'record' ? 'json::variant' : own[i]));
    const from = `(select ${columns.map((sql, i) => `${sql} as ${own[i]}`).join(', ')}, ordinality from read_ndjson_objects(${files}) with ordinality)`;
    return { from, columns: own, isPlain: false, storedOrder: 'ordinality' };
  }
  const scan = `read_parquet(${files}${isFolder ? ', union_by_name = true' : ''})`;
  if (!hasAmbiguousNames(fields) && !fields.some((field) => /^file_(index|row_number)$/i.test(field.name)))
    return { from: scan, columns: own, isPlain: true, storedOrder: 'file_index, file_row_number' };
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
