import type { Field, Schema } from 'apache-arrow';
import { makeSchema } from '../../arrow/batch.ts';
import { isVariant } from '../../arrow/variant-field.ts';
import type { RowChoice } from '../../compute/chosen-rows.ts';
import { bindExpression, bindFilter } from '../../compute/expression/bind.ts';
import { parseText } from '../../compute/language/parse.ts';
import { hasOrderedCategories } from '../../paths/field.ts';
import { pathText } from '../../paths/text.ts';
import type { ColumnPath } from '../../table/path.ts';
import type { ComputedColumn } from '../../table/table.ts';
import { cannotSay, type Dialect, type Relation, type SqlSource } from './dialect.ts';
import { DUCKDB } from './duckdb.ts';
import { expressionSql, operandOf, type SqlScope } from './expression.ts';
import { follow } from './paths.ts';
import { withRangeIndex } from './range-index.ts';
import { searchSql } from './search.ts';
import { SPARK } from './spark.ts';
import { type Term, variantSortKeys } from './variants.ts';

export const SQL_DIALECTS = { duckdb: DUCKDB, spark: SPARK } as const satisfies Record<string, Dialect>;

export type SqlDialect = keyof typeof SQL_DIALECTS;

/** A view whose filter and paths the engine has accepted. */
export interface SqlView extends Omit<RowChoice, 'within' | 'limit'> {
  /** The last columns of the schema. */
  readonly computed?: readonly ComputedColumn[];
  readonly columns?: readonly ColumnPath[];
}

/** A column that is out of reach is refused only if the query uses it. */
const columnTerm = (dialect: Dialect, field: Field, sql: string | undefined): Term => ({
  field,
  get sql() {
    if (sql !== undefined) return sql;
    const advice = 'Hide that column, and use no search, filter or sort that reads it.';
    throw cannotSay(dialect, `name these files as \`${field.name}\` does`, advice);
  },
});

/** What a query selects from. */
export interface SqlInput {
  readonly scope: SqlScope;
  readonly relation: Relation;
  readonly schema: Schema;
}

/** `loadFunctions` has resolved for the view's texts. A computed column is written out wherever it is used. */
export function sqlInputOf(name: SqlDialect, source: SqlSource, schema: Schema, { computed = [] }: SqlView): SqlInput {
  const dialect: Dialect = SQL_DIALECTS[name];
  const fields = schema.fields.slice(0, schema.fields.length - computed.length);
  const relation = withRangeIndex(dialect.relation(source, source.rangeIndex ? fields.slice(0, -1) : fields), source);
  const columns = fields.map((field, i) => columnTerm(dialect, field, relation.columns[i]));
  const scope = { dialect, columns, zones: new Set<string>() };
  for (const { expression } of computed) {
    const before = makeSchema(schema.fields.slice(0, columns.length), schema.metadata);
    columns.push({
      field: schema.fields[columns.length],
      get sql() {
        return operandOf(scope, bindExpression(before, parseText(expression))).sql;
      },
    });
  }
  return { scope, relation: { ...relation, isPlain: relation.isPlain && computed.length === 0 }, schema };
}

/** No lines, or the one of `where`. */
export function whereLines({ scope, schema }: SqlInput, { filter, search, sample, marked }: SqlView): string[] {
  const { dialect, columns } = scope;
  if (sample) throw cannotSay(dialect, 'pick the same sample', 'Export the sample, or show all rows.');
  if (marked) throw cannotSay(dialect, 'tell which rows are marked', 'Export the rows, or show all of them.');
  const conditions: string[] = [];
  if (filter?.trim()) conditions.push(expressionSql(scope, bindFilter(schema, parseText(filter))));
  if (search) conditions.push(columns.flatMap((term) => searchSql(dialect, term, search)).join(' or ') || 'false');
  return conditions.length > 0
    ? [`where ${conditions.length > 1 ? `(${conditions.join(')\n  and (')})` : conditions[0]}`]
    : [];
}

/** A query for the same rows in the same order. Throws an `unsupported` DataError for what the dialect cannot say. */
export const viewSql = (name: SqlDialect, source: SqlSource, schema: Schema, view: SqlView): string =>
  selectSql(sqlInputOf(name, source, schema, view), view);

/** An engine keeps the order of a file's rows by itself, but of a grouping's only with `alwaysOrders`. */
export function selectSql(input: SqlInput, view: SqlView, alwaysOrders = false): string {
  const { scope, relation } = input;
  const { dialect, columns, zones } = scope;
  const { fields } = input.schema;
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
  lines.push(...whereLines(input, view));

  const keys = (view.sort ?? []).map(({ path, isDescending }) =>
    at(path, ({ sql, field }) => {
      if (hasOrderedCategories(field))
        throw cannotSay(dialect, `sort by the order of the categories of \`${field.name}\``, 'Remove that sort.');
      return (isVariant(field) ? variantSortKeys(dialect, sql) : [dialect.comparable(sql, field)])
        .map((key) => `${key}${isDescending ? ' desc' : ''} nulls last`)
        .join(', ');
    }),
  );
  if (view.duplicates) {
    if (!dialect.hasQualify)
      throw cannotSay(dialect, 'keep the rows that repeat in one step', 'Export them, or use DuckDB.');
    const equals = `over (partition by ${view.duplicates.map((path) => at(path, (term) => term.sql)).join(', ')})`;
    lines.push(`qualify count(*) ${equals} > 1`);
    if (keys.length === 0 && relation.storedOrder)
      keys.push(`min(row(${relation.storedOrder.replaceAll(' nulls last', '')})) ${equals}`);
  }
  if (keys.length > 0 || alwaysOrders) lines.push(`order by ${keys.concat(relation.storedOrder ?? []).join(', ')}`);
  if (zones.size > 1)
    throw cannotSay(dialect, `go by the clocks of ${[...zones].join(' and ')} in one query`, 'Use one zone.');
  return [...[...zones].map(dialect.setZone), ...(relation.prelude ? [relation.prelude] : []), ...lines].join('\n');
}
