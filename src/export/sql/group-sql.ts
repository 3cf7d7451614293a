import type { Schema } from 'apache-arrow';
import { makeSchema } from '../../arrow/batch.ts';
import { isVariant } from '../../arrow/variant-field.ts';
import { bindExpression, bindFilter } from '../../compute/expression/bind.ts';
import type { Aggregate, GroupPlan } from '../../compute/group/plan.ts';
import { parseText } from '../../compute/language/parse.ts';
import { distinctNames } from '../../values/distinct-names.ts';
import { cannotSay } from './dialect.ts';
import { expressionSql, operandOf, type SqlScope, typeSql } from './expression.ts';
import type { Term } from './variants.ts';
import { type SqlInput, type SqlView, whereLines } from './view-sql.ts';

function aggregateSql(scope: SqlScope, { name, argument, isDistinct }: Aggregate): string {
  if (argument && isVariant(argument.field))
    throw cannotSay(
      scope.dialect,
      `take the \`${name}\` of a Variant by its own types`,
      'Cast it, as in `x::varchar`.',
    );
  return `${name}(${isDistinct ? 'distinct ' : ''}${argument ? expressionSql(scope, argument) : '*'})`;
}

/** The groups of the `rows` of `input`, as something to select from. Their table has the schema `answer`. */
export function groupedInput(
  input: SqlInput,
  rows: SqlView,
  { keys, aggregates, measures, having }: GroupPlan,
  answer: Schema,
): SqlInput {
  const { scope, relation } = input;
  const { dialect } = scope;
  if (rows.duplicates) throw cannotSay(dialect, 'group the rows that repeat in one step', 'Export the groups.');
  const keyTerms = keys.map(({ node }, i) => {
    const [{ sql }, field] = [operandOf(scope, node), answer.fields[i]];
    return {
      field,
      sql: isVariant(node.field) && !isVariant(field) ? `cast(${sql} as ${typeSql(dialect, field)})` : sql,
    };
  });
  const aggregateTerms = aggregates.map((one) => ({
    field: one.field.clone({ name: one.text }),
    sql: aggregateSql(scope, one),
  }));
  const over = (columns: readonly Term[]): [SqlScope, Schema] => [
    { ...scope, columns },
    makeSchema(columns.map(({ field }) => field)),
  ];
  const [groups, schema] = over([...keyTerms, ...aggregateTerms]);
  const measureTerms = measures.map(({ expression }, i) => ({
    field: answer.fields[keys.length + i],
    sql: operandOf(groups, bindExpression(schema, expression)).sql,
  }));

  const names = distinctNames(answer.fields.map(({ name }) => name)).map(dialect.name);
  const selected = [...keyTerms, ...measureTerms].map(({ sql }, i) =>
    sql === names[i] ? sql : `${sql} as ${names[i]}`,
  );
  const lines = [`select ${selected.join(', ')}`, `from ${relation.from}`, ...whereLines(input, rows)];
  if (keys.length > 0) lines.push(`group by ${keys.map((_, i) => i + 1).join(', ')}`);
  if (having?.trim()) {
    const [all, both] = over([...groups.columns, ...measureTerms]);
    lines.push(`having ${expressionSql(all, bindFilter(both, parseText(having)))}`);
  }
  const storedOrder = names
    .slice(0, keys.length || 1)
    .map((name) => `${name} nulls last`)
    .join(', ');
  const from = `(\n  ${lines.join('\n  ')}\n)`;
  const columns = answer.fields.map((field, i) => ({ field, sql: names[i] }));
  const { prelude } = relation;
  return {
    scope: { ...scope, columns },
    relation: { from, columns: names, isPlain: true, storedOrder, prelude },
    schema: answer,
  };
}
