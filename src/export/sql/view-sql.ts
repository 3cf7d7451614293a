import type { Field, Schema } from 'apache-arrow';
import { pathText } from '../../paths/text.ts';
import { bindFilter } from '../../query/language/bind.ts';
import { parseFilter } from '../../query/language/parse.ts';
import type { ColumnPath } from '../../table/path.ts';
import { isVariant } from '../../variant/field.ts';
import { cannotSay, type Dialect, type SqlSource } from './dialect.ts';
import { DUCKDB } from './duckdb.ts';
import { follow } from './paths.ts';
import { SPARK } from './spark.ts';
import { type Term, variantSortKeys } from './variants.ts';
import { predicateSql, searchSql } from './where.ts';

const SQL_DIALECTS = { duckdb: DUCKDB, spark: SPARK } as const satisfies Record<string, Dialect>;

export type SqlDialect = keyof typeof SQL_DIALECTS;

/** A view whose filter and paths the engine has accepted. */
export interface SqlView {
  readonly columns?: readonly ColumnPath[];
  readonly filter?: string;
  readonly search?: string;
  readonly sort?: readonly { readonly path: ColumnPath; readonly isDescending?: boolean }[];
}

/** A column that is out of reach is refused only if the query uses it. */
const termOf = (dialect: Dialect, field: Field, sql: string | undefined): Term => ({
  field,
  get sql() {
    if (sql !== undefined) return sql;
    const advice = 'Hide that column, and use no search, filter or sort that reads it.';
    throw cannotSay(dialect, `name these files as \`${field.name}\` does`, advice);
  },
});

/** A query for the same rows in the same order. Throws an `unsupported` DataError for what the dialect cannot say. */
export function viewSql(name: SqlDialect, source: SqlSource, schema: Schema, view: SqlView): string {
  const dialect: Dialect = SQL_DIALECTS[name];
  const { fields } = schema;
  const relation = dialect.relation(source, fields);
  const columns = fields.map((field, i) => termOf(dialect, field, relation.columns[i]));
  const asList = (list: string, variable: string, body: string, isLast: boolean): string =>
    isLast
      ? dialect.transform(list, variable, body)
      : `flatten(filter(${dialect.transform(list, variable, body)}, ${dialect.lambda('part', 'part is not null')}))`;
  const at = ({ column, steps }: ColumnPath, end: (term: Term) => string): string =>
    follow(dialect, columns[column], steps, asList, end);

  const selected = (view.columns ?? fields.map((_, column) => ({ column, steps: [] }))).map((path) => {
    const sql = at(path, (term) => term.sql);
    const label = dialect.name(path.steps.length > 0 ? pathText(fields, path) : fields[path.column].name);
    return sql === label ? sql : `${sql} as ${label}`;
  });
  const lines = [`select ${!view.columns && relation.isPlain ? '*' : selected.join(', ')}`, `from ${relation.from}`];

  const conditions: string[] = [];
  if (view.filter?.trim())
    conditions.push(predicateSql(dialect, columns, bindFilter(schema, parseFilter(view.filter))));
  const { search } = view;
  if (search) conditions.push(columns.flatMap((term) => searchSql(dialect, term, search)).join(' or ') || 'false');
  if (conditions.length > 0)
    lines.push(`where ${conditions.length > 1 ? `(${conditions.join(')\n  and (')})` : conditions[0]}`);

  const keys = (view.sort ?? []).map(({ path, isDescending }) =>
    at(path, ({ sql, field }) =>
      (isVariant(field) ? variantSortKeys(dialect, sql) : [sql])
        .map((key) => `${key}${isDescending ? ' desc' : ''} nulls last`)
        .join(', '),
    ),
  );
  if (keys.length > 0) lines.push(`order by ${[...keys, relation.storedOrder].join(', ')}`);
  return lines.join('\n');
}
