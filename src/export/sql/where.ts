import { DataType } from 'apache-arrow';
import { valuesType } from '../../paths/field.ts';
import type { BoundPath } from '../../query/language/bind.ts';
import type { Operand, Predicate, Test } from '../../query/language/syntax.ts';
import { isVariant } from '../../variant/field.ts';
import { conditionSql, likeLiteral, literalsOf } from './conditions.ts';
import { cannotSay, type Dialect } from './dialect.ts';
import { applied } from './functions.ts';
import { follow, stepFrom } from './paths.ts';
import type { Term } from './variants.ts';

export function predicateSql(dialect: Dialect, columns: readonly Term[], predicate: Predicate<BoundPath>): string {
  const at = ({ path, apply }: Operand<BoundPath>, end: (term: Term) => string): string =>
    follow(dialect, columns[path.column], path.steps, dialect.any, (place) => end(applied(dialect, place, apply)));
  const inner = (term: Predicate<BoundPath>): string =>
    'terms' in term ? `(${predicateSql(dialect, columns, term)})` : predicateSql(dialect, columns, term);

  switch (predicate.kind) {
    case 'and':
    case 'or':
      return predicate.terms.map(inner).join(` ${predicate.kind} `);
    case 'not':
      return `not ${inner(predicate.term)}`;
    case 'constant':
      return String(predicate.value);
    case 'test':
      refuseWidths(dialect, predicate);
      return at(predicate.operand, (term) => {
        const sql = conditionSql(dialect, term, predicate.condition);
        return predicate.isNegated ? `not ${sql}` : sql;
      });
    case 'pair': {
      const side = ({ sql, field }: Term): string => {
        if (!isVariant(field)) return sql;
        throw cannotSay(dialect, 'compare a Variant with another column by its own type', 'Compare it with a value.');
      };
      return `${at(predicate.left, side)} ${predicate.operator} ${at(predicate.right, side)}`;
    }
  }
}

function refuseWidths(dialect: Dialect, { operand, condition }: Test<BoundPath>): void {
  if (operand.apply !== 'typeof' || !isVariant(operand.path.field)) return;
  const texts = condition.kind === 'like' ? [{ text: condition.pattern }] : literalsOf(condition);
  if (texts.some((literal) => 'text' in literal && /\d/.test(literal.text)))
    throw cannotSay(dialect, "tell the width of a Variant's number", "Use `like 'int%'` or `like 'decimal%'`.");
}

/** Conditions of which one holds if any text within `term` has `text` in it, in any case. */
export function searchSql(dialect: Dialect, term: Term, text: string, depth = 0): string[] {
  const { sql, field } = term;
  if (isVariant(field))
    throw cannotSay(dialect, `search all the text in the Variant \`${field.name}\``, 'Filter on a path with `ilike`.');
  const type = valuesType(field);
  if (DataType.isUtf8(type)) return [dialect.like(sql, 'ilike', `%${likeLiteral(text)}%`)];
  if (DataType.isStruct(type))
    return type.children.flatMap(({ name }) => searchSql(dialect, stepFrom(dialect, term, name), text, depth));

  const lists = DataType.isMap(type) ? [`map_keys(${sql})`, `map_values(${sql})`] : [sql];
  const items = DataType.isMap(type) ? type.children[0].type.children : (type.children ?? []);
  return items.flatMap((item: Term['field'], i: number) => {
    const variable = `item${depth}`;
    const found = searchSql(dialect, { sql: variable, field: item }, text, depth + 1);
    return found.length > 0 ? [dialect.any(lists[i], variable, found.join(' or '))] : [];
  });
}
