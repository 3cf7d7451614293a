// The grammar, from the loosest binding to the tightest.

import { isKeyword } from '../../paths/text.ts';
import { FilterError } from './filter-error.ts';
import { acceptLiteral, NUMBER_WORDS, parsePath, parseTypeName } from './parse-terms.ts';
import type { Condition, Expression, Form, Literal, Operator } from './syntax.ts';
import { TokenStream } from './token-stream.ts';

const COMPARISONS = new Map<string, Operator>([
  ...(['=', '<>', '<', '<=', '>', '>='] as const).map((operator) => [operator, operator] as const),
  ['==', '='],
  ['!=', '<>'],
]);
const MIRRORED: Record<Operator, Operator> = { '=': '=', '<>': '<>', '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
const OPERATORS = [['||'], ['+', '-'], ['*', '/', '//', '%']];
const SYNONYMS: Record<string, string> = { length: 'len', ceiling: 'ceil', substring: 'substr', mean: 'avg' };

const WHOLE_QUERY =
  'Give only what follows `where`. The Group tab, or `marquetry group`, counts and sums, and Copy as SQL hands a view to DuckDB or Spark.';

/** Throws a `FilterError` unless `text` is one whole expression. */
export function parseText(text: string): Expression {
  const tokens = new TokenStream(text);
  try {
    const expression = parseExpression(tokens);
    if (tokens.peek().kind !== 'end') tokens.fail('a comparison, `and` or `or`');
    return expression;
  } catch (error) {
    if (!/^\s*(select|with|from|where)\s/i.test(text)) throw error;
    throw new FilterError(text.search(/\S/), 'this is a whole query, not a condition', WHOLE_QUERY);
  }
}

export const parseExpression = (tokens: TokenStream): Expression => parseJunction(tokens, 'or');

function parseJunction(tokens: TokenStream, kind: 'and' | 'or'): Expression {
  const { at } = tokens.peek();
  const terms: Expression[] = [];
  do terms.push(kind === 'or' ? parseJunction(tokens, 'and') : parseNegation(tokens));
  while (tokens.accept(kind));
  return terms.length === 1 ? terms[0] : tokens.written(at, { kind, terms });
}

function parseNegation(tokens: TokenStream): Expression {
  const { at } = tokens.peek();
  if (tokens.accept('not'))
    return tokens.written(at, { kind: 'not', term: tokens.nested(() => parseNegation(tokens)) });
  const operand = parseOperators(tokens);
  const form = acceptTest(tokens, operand, (part) => tokens.written(at, part));
  return form ? tokens.written(at, form) : operand;
}

/** Here `nan` and `inf` are numbers, even if a column has such a name. */
function parseValue(tokens: TokenStream): Expression {
  const value = parseOperators(tokens);
  const { text, at } = value;
  const digits = value.kind === 'path' && NUMBER_WORDS.get(text.toLowerCase());
  return digits ? { kind: 'literal', literal: { kind: 'number', text: digits, at }, text, at } : value;
}

const literalIn = (value: Expression): Literal | undefined => (value.kind === 'literal' ? value.literal : undefined);

function comparison(left: Expression, operator: Operator, right: Expression): Form {
  const [literal, mirrored] = [literalIn(right), literalIn(left)];
  if (literal)
    return { kind: 'test', operand: left, condition: { kind: 'compare', operator, literal }, isNegated: false };
  return mirrored ? comparison(right, MIRRORED[operator], left) : { kind: 'pair', left, operator, right };
}

/** What is not against literals alone is spelled out in comparisons. */
function acceptTest(tokens: TokenStream, operand: Expression, written: (form: Form) => Expression): Form | undefined {
  const operator = COMPARISONS.get(tokens.keyword());
  if (operator) return tokens.next() && comparison(operand, operator, parseValue(tokens));
  const isIs = tokens.accept('is');
  let isNegated = tokens.accept('not');
  const test = (condition: Condition): Form => ({ kind: 'test', operand, condition, isNegated });
  const spelled = (form: Form): Form => (isNegated ? { kind: 'not', term: written(form) } : form);
  const compared = (how: Operator, value: Expression): Expression => written(comparison(operand, how, value));

  if (isIs) {
    if (tokens.accept('distinct')) {
      tokens.expect('from');
      isNegated = !isNegated;
    } else if (!['null', 'true', 'false'].includes(tokens.keyword()))
      tokens.fail('`null`, `true`, `false` or `distinct`');
    const value = parseValue(tokens);
    if (value.kind === 'literal') return test({ kind: 'is', literal: value.literal });
    const isNull: Condition = { kind: 'is', literal: { kind: 'null', at: value.at } };
    const terms = [operand, value].map((side) =>
      written({ kind: 'test', operand: side, condition: isNull, isNegated: false }),
    );
    return spelled({ kind: 'call', name: 'coalesce', args: [compared('=', value), written({ kind: 'and', terms })] });
  }
  if (tokens.accept('in')) {
    tokens.expect('(');
    const values = tokens.nested(() => tokens.list(parseValue, ')'));
    const literals = values.flatMap((value) => literalIn(value) ?? []);
    if (literals.length === values.length) return test({ kind: 'in', literals });
    return spelled({ kind: 'or', terms: values.map((value) => compared('=', value)) });
  }
  if (tokens.accept('between')) {
    const from = parseValue(tokens);
    tokens.expect('and');
    const to = parseValue(tokens);
    const [low, high] = [literalIn(from), literalIn(to)];
    return low && high
      ? test({ kind: 'between', low, high })
      : spelled({ kind: 'and', terms: [compared('>=', from), compared('<=', to)] });
  }
  const ignoresCase = tokens.accept('ilike');
  if (ignoresCase || tokens.accept('like')) return test(parseLike(tokens, ignoresCase));
  return isNegated ? tokens.fail('`in`, `between`, `like` or `ilike`') : undefined;
}

function parseLike(tokens: TokenStream, ignoresCase: boolean): Condition {
  if (tokens.peek().kind !== 'string') tokens.fail('a pattern in single quotes');
  const { text: pattern, at } = tokens.next();
  if (!tokens.accept('escape')) return { kind: 'like', pattern, ignoresCase };
  const { kind, text } = tokens.peek();
  if (kind !== 'string' || [...text].length !== 1) tokens.fail('one character in single quotes');
  tokens.next();
  if (pattern.replaceAll(text + text, '').endsWith(text))
    throw new FilterError(at, 'this pattern ends with its escape character');
  return { kind: 'like', pattern, ignoresCase, escape: text };
}

function parseOperators(tokens: TokenStream, level = 0): Expression {
  if (level === OPERATORS.length) return parseUnary(tokens);
  const { at } = tokens.peek();
  let left = parseOperators(tokens, level + 1);
  // Each link of a chain puts what came before it a level further down.
  for (let links = 1; OPERATORS[level].includes(tokens.keyword()); links++) {
    const { text: name } = tokens.next();
    left = tokens.written(at, {
      kind: 'call',
      name,
      args: [left, tokens.nested(() => parseOperators(tokens, level + 1), links)],
    });
  }
  return left;
}

function parseUnary(tokens: TokenStream): Expression {
  const { at } = tokens.peek();
  const literal = acceptLiteral(tokens);
  if (!literal && tokens.accept('-'))
    return tokens.written(at, { kind: 'call', name: 'negate', args: [tokens.nested(() => parseUnary(tokens))] });
  let operand = literal ? tokens.written(at, literal) : parsePrimary(tokens);
  for (let casts = 1; tokens.accept('::'); casts++)
    operand = tokens.written(at, {
      kind: 'cast',
      operand,
      type: tokens.nested(() => parseTypeName(tokens), casts),
      isTry: false,
    });
  return operand;
}

function parsePrimary(tokens: TokenStream): Expression {
  const { at, kind } = tokens.peek();
  const nested = (parse: (tokens: TokenStream) => Form): Expression =>
    tokens.written(
      at,
      tokens.nested(() => parse(tokens)),
    );
  if (tokens.accept('(')) {
    const inner = tokens.nested(() => parseExpression(tokens));
    tokens.expect(')');
    return inner;
  }
  if (tokens.accept('[')) return nested(() => ({ kind: 'list', numbers: tokens.list(parseNumber, ']') }));
  // A column may be called `case`, and then an operator follows it.
  const isFollowedByValue =
    tokens.keyword(1) === '(' ||
    (!['symbol', 'end'].includes(tokens.peek(1).kind) &&
      !isKeyword(tokens.keyword(1)) &&
      !['as', 'asc', 'desc'].includes(tokens.keyword(1)));
  if (isFollowedByValue && tokens.accept('case')) return nested(parseCase);
  if (kind === 'word' && tokens.keyword(1) === '(') return nested(parseCall);
  return tokens.written(at, { kind: 'path', path: parsePath(tokens) });
}

function parseNumber(tokens: TokenStream): string {
  const literal = literalIn(parseValue(tokens));
  return literal?.kind === 'number' ? literal.text : tokens.fail('a list of numbers');
}

function parseCase(tokens: TokenStream): Form {
  const subject = tokens.keyword() === 'when' ? undefined : parseExpression(tokens);
  const branches: [Expression, Expression][] = [];
  do {
    tokens.expect('when');
    const value = parseExpression(tokens);
    const when = subject ? tokens.written(value.at, comparison(subject, '=', value)) : value;
    tokens.expect('then');
    branches.push([when, parseExpression(tokens)]);
  } while (tokens.keyword() === 'when');
  const otherwise = tokens.accept('else') ? parseExpression(tokens) : undefined;
  tokens.expect('end');
  return { kind: 'case', branches, otherwise };
}

function parseCall(tokens: TokenStream): Form {
  const word = tokens.next().text.toLowerCase();
  const name = Object.hasOwn(SYNONYMS, word) ? SYNONYMS[word] : word;
  tokens.expect('(');
  if (name === 'cast' || name === 'try_cast') {
    const operand = parseExpression(tokens);
    tokens.expect('as');
    const type = parseTypeName(tokens);
    tokens.expect(')');
    return { kind: 'cast', operand, type, isTry: name === 'try_cast' };
  }
  if (name === 'count') tokens.accept('*');
  if (tokens.accept(')')) return { kind: 'call', name, args: [] };
  const isDistinct = name === 'count' && tokens.accept('distinct');
  return { kind: 'call', name, isDistinct, args: tokens.list(parseExpression, ')') };
}
