// The smallest parts of an expression: literals, paths and the names of types.

import { isKeyword } from '../../paths/text.ts';
import type { PathStep } from '../../table/path.ts';
import { FilterError } from './filter-error.ts';
import type { Form, Literal, TypeName, WrittenPath } from './syntax.ts';
import type { TokenStream } from './token-stream.ts';

const MAX_PATH_STEPS = 1024;
/** These may stand before a string, as in `date '2024-01-31'`. Against a column, the column's type decides. */
const TYPE_WORDS = ['date', 'time', 'timestamp', 'timestamptz', 'interval', 'uuid'];
const SPAN_UNIT = /^(year|month|week|day|hour|minute|(milli|micro|nano)?second)s?$/;
export const NUMBER_WORDS = new Map([
  ['nan', 'NaN'],
  ['inf', 'Infinity'],
  ['infinity', 'Infinity'],
]);

/** Takes a literal if one comes next. A word such as `nan` is one only after a sign, since a column may have that name. */
export function acceptLiteral(tokens: TokenStream): (Form & { kind: 'literal' }) | undefined {
  const { at } = tokens.peek();
  const word = tokens.keyword();
  const isSpan =
    word === 'interval' && SPAN_UNIT.test(tokens.keyword(2)) && ['string', 'number'].includes(tokens.peek(1).kind);
  if (!isSpan && !(TYPE_WORDS.includes(word) && tokens.peek(1).kind === 'string')) {
    const literal = acceptPlainLiteral(tokens);
    return literal && { kind: 'literal', literal };
  }
  tokens.next();
  const text = isSpan ? `${tokens.next().text} ${tokens.next().text}` : tokens.next().text;
  return { kind: 'literal', literal: { kind: 'string', text, at }, typeWord: word };
}

function acceptPlainLiteral(tokens: TokenStream): Literal | undefined {
  const { at } = tokens.peek();
  const word = tokens.keyword();
  if (tokens.accept('null')) return { kind: 'null', at };
  if (tokens.accept('true') || tokens.accept('false')) return { kind: 'boolean', value: word === 'true', at };
  const sign = Number(word === '-' || word === '+');
  const { kind, text } = tokens.peek(sign);
  const digits = kind === 'number' ? text : sign && NUMBER_WORDS.get(tokens.keyword(sign));
  if (digits) {
    for (let taken = 0; taken <= sign; taken++) tokens.next();
    return { kind: 'number', text: word === '-' && digits !== 'NaN' ? `-${digits}` : digits, at };
  }
  if (sign) return undefined;
  if (kind !== 'string' && kind !== 'bytes') return undefined;
  tokens.next();
  if (kind === 'string') return { kind, text, at };
  if (text.length % 2 || /[^\da-f]/i.test(text)) throw new FilterError(at, 'each byte takes two hexadecimal digits');
  return { kind, hex: text, at };
}

export function parseTypeName(tokens: TokenStream): TypeName {
  if (tokens.peek().kind !== 'word') tokens.fail('a type');
  const { text, at } = tokens.next();
  const sizes = tokens.accept('(') ? tokens.list(parseIndex, ')') : [];
  return { text: text.toLowerCase(), at, sizes };
}

export function parsePath(tokens: TokenStream): WrittenPath {
  const { at, kind, text } = tokens.peek();
  if (kind === 'word' && isKeyword(text)) tokens.fail('a column', 'A column of that name goes in double quotes.');
  const column = tokens.accept('#') ? parseIndex(tokens) - 1 : parseName(tokens, 'a column or a value');
  const steps: WrittenPath['steps'][number][] = [];
  while (steps.length <= MAX_PATH_STEPS) {
    const { at: stepAt } = tokens.peek(1);
    if (tokens.accept('.')) steps.push({ step: parseName(tokens, 'a field'), at: stepAt });
    else if (tokens.accept('[')) steps.push({ step: parseSubscript(tokens), at: stepAt });
    else return { column, at, steps };
  }
  throw new FilterError(at, `this path has more than ${MAX_PATH_STEPS} steps`);
}

export function parseName(tokens: TokenStream, what: string): string {
  const { kind } = tokens.peek();
  return kind === 'word' || kind === 'name' ? tokens.next().text : tokens.fail(what);
}

function parseSubscript(tokens: TokenStream): PathStep {
  let step: PathStep;
  if (tokens.accept('*')) step = { any: true };
  else if (tokens.peek().kind === 'string') step = tokens.next().text;
  else step = tokens.accept('-') ? -parseIndex(tokens) : parseIndex(tokens);
  tokens.expect(']');
  return step;
}

function parseIndex(tokens: TokenStream): number {
  const { kind, text } = tokens.peek();
  if (kind !== 'number' || !Number.isSafeInteger(Number(text))) tokens.fail('a whole number');
  return Number(tokens.next().text);
}
