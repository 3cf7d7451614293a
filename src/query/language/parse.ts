import { FilterError } from './filter-error.ts';
import { acceptLiteral, parseLiteral, parseOperand } from './parse-terms.ts';
import type { Condition, Operand, Operator, Predicate, WrittenPath } from './syntax.ts';
import { TokenStream } from './token-stream.ts';

export const MAX_FILTER_LENGTH = 1_000_000;
const MAX_NESTING = 100;

const OPERATORS = new Map<string, Operator>([
  ...(['=', '<>', '<', '<=', '>', '>='] as const).map((operator) => [operator, operator] as const),
  ['==', '='],
  ['!=', '<>'],
]);
const MIRRORED: Record<Operator, Operator> = { '=': '=', '<>': '<>', '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

/** Throws a `FilterError` unless `text` is a whole predicate. */
export function parseFilter(text: string): Predicate {
  if (text.length > MAX_FILTER_LENGTH)
    throw new FilterError(MAX_FILTER_LENGTH, 'the filter passes its limit of a million characters');
  const tokens = new TokenStream(text);
  const predicate = parseJunction(tokens, 'or', 0);
  if (tokens.peek().kind !== 'end') tokens.fail('a comparison, `and` or `or`');
  return predicate;
}

function parseJunction(tokens: TokenStream, kind: 'and' | 'or', depth: number): Predicate {
  const terms: Predicate[] = [];
  do terms.push(kind === 'or' ? parseJunction(tokens, 'and', depth) : parseFactor(tokens, depth));
  while (tokens.accept(kind));
  return terms.length === 1 ? terms[0] : { kind, terms };
}

function parseFactor(tokens: TokenStream, depth: number): Predicate {
  if (depth > MAX_NESTING)
    throw new FilterError(tokens.peek().at, `the filter nests deeper than ${MAX_NESTING} levels`);
  if (tokens.accept('not')) return { kind: 'not', term: parseFactor(tokens, depth + 1) };
  if (tokens.accept('(')) {
    const inner = parseJunction(tokens, 'or', depth + 1);
    tokens.expect(')');
    return inner;
  }
  const literal = acceptLiteral(tokens, false);
  if (!literal) return parseTest(tokens, parseOperand(tokens));
  const operator = acceptOperator(tokens);
  if (operator) return test(parseOperand(tokens), { kind: 'compare', operator: MIRRORED[operator], literal });
  if (literal.kind !== 'boolean' && literal.kind !== 'null') tokens.fail('a comparison');
  return { kind: 'constant', value: literal.kind === 'boolean' ? literal.value : null };
}

const test = (operand: Operand<WrittenPath>, condition: Condition, isNegated = false): Predicate => ({
  kind: 'test',
  operand,
  condition,
  isNegated,
});

function acceptOperator(tokens: TokenStream): Operator | undefined {
  const operator = OPERATORS.get(tokens.keyword());
  if (operator) tokens.next();
  return operator;
}

function parseTest(tokens: TokenStream, operand: Operand<WrittenPath>): Predicate {
  const operator = acceptOperator(tokens);
  if (operator) {
    const literal = acceptLiteral(tokens, true);
    if (literal) return test(operand, { kind: 'compare', operator, literal });
    if (!['word', 'name'].includes(tokens.peek().kind) && tokens.keyword() !== '#') tokens.fail('a value');
    return { kind: 'pair', left: operand, operator, right: parseOperand(tokens) };
  }
  if (tokens.accept('is')) {
    const hasNot = tokens.accept('not');
    const isDistinct = tokens.accept('distinct');
    if (isDistinct) tokens.expect('from');
    else if (!['null', 'true', 'false'].includes(tokens.keyword()))
      tokens.fail('`null`, `true`, `false` or `distinct`');
    return test(operand, { kind: 'is', literal: parseLiteral(tokens) }, hasNot !== isDistinct);
  }
  const isNegated = tokens.accept('not');
  const condition = acceptCondition(tokens);
  if (condition) return test(operand, condition, isNegated);
  if (isNegated) tokens.fail('`in`, `between`, `like` or `ilike`');
  return test(operand, {
    kind: 'compare',
    operator: '=',
    literal: { kind: 'boolean', value: true, at: operand.path.at },
  });
}

function acceptCondition(tokens: TokenStream): Condition | undefined {
  if (tokens.accept('in')) {
    tokens.expect('(');
    const literals = [parseLiteral(tokens)];
    while (tokens.accept(',')) literals.push(parseLiteral(tokens));
    tokens.expect(')');
    return { kind: 'in', literals };
  }
  if (tokens.accept('between')) {
    const low = parseLiteral(tokens);
    tokens.expect('and');
    return { kind: 'between', low, high: parseLiteral(tokens) };
  }
  const ignoresCase = tokens.accept('ilike');
  return ignoresCase || tokens.accept('like') ? parseLike(tokens, ignoresCase) : undefined;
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
