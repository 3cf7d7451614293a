// The smallest parts of a filter: literals, paths and calls.

import type { PathStep } from '../../table/path.ts';
import { FilterError } from './filter-error.ts';
import { FUNCTIONS, type Literal, type Operand, type WrittenPath } from './syntax.ts';
import type { TokenStream } from './token-stream.ts';

const MAX_PATH_STEPS = 1024;
const RESERVED = ['and', 'or', 'not', 'in', 'is', 'like', 'ilike', 'between', 'null', 'true', 'false'];
/** These may stand before a string, as in `date '2024-01-31'`. The column's type decides all the same. */
const TYPE_WORDS = ['date', 'time', 'timestamp', 'timestamptz', 'interval', 'uuid'];
const NUMBER_WORDS = new Map([
  ['nan', 'NaN'],
  ['inf', 'Infinity'],
  ['infinity', 'Infinity'],
]);

/** Whether a column of this name needs quotes, though it is a plain word. */
const isKeyword = (name: string): boolean => RESERVED.includes(name.toLowerCase());

/** Takes a literal if one comes next. A word such as `nan` is one only `isOnRight`, since a column may have that name. */
export function acceptLiteral(tokens: TokenStream, isOnRight: boolean): Literal | undefined {
  const { at } = tokens.peek();
  const word = tokens.keyword();
  if (tokens.accept('null')) return { kind: 'null', at };
  if (tokens.accept('true') || tokens.accept('false')) return { kind: 'boolean', value: word === 'true', at };
  if (TYPE_WORDS.includes(word) && tokens.peek(1).kind === 'string') tokens.next();
  const isSigned = tokens.accept('-') || tokens.accept('+');
  const { kind, text } = tokens.peek();
  const digits = kind === 'number' ? text : (isOnRight || isSigned) && NUMBER_WORDS.get(tokens.keyword());
  if (digits) {
    tokens.next();
    return { kind: 'number', text: word === '-' && digits !== 'NaN' ? `-${digits}` : digits, at };
  }
  if (isSigned) tokens.fail('a number');
  if (kind !== 'string' && kind !== 'bytes') return undefined;
  tokens.next();
  if (kind === 'string') return { kind, text, at };
  if (text.length % 2 || /[^\da-f]/i.test(text)) throw new FilterError(at, 'each byte takes two hexadecimal digits');
  return { kind, hex: text, at };
}

export const parseLiteral = (tokens: TokenStream): Literal =>
  acceptLiteral(tokens, true) ?? tokens.fail('a value', 'Text goes in single quotes.');

export function parseOperand(tokens: TokenStream): Operand<WrittenPath> {
  if (tokens.peek().kind !== 'word' || tokens.keyword(1) !== '(') return { path: parsePath(tokens) };
  const { text, at } = tokens.next();
  const apply = FUNCTIONS.find((name) => name === text.toLowerCase().replace(/^length$/, 'len'));
  if (!apply) throw new FilterError(at, `there is no function \`${text}\``, `There are ${FUNCTIONS.join(', ')}.`);
  tokens.expect('(');
  const path = parsePath(tokens);
  tokens.expect(')');
  return { path, apply };
}

function parsePath(tokens: TokenStream): WrittenPath {
  const { at, kind, text } = tokens.peek();
  if (kind === 'word' && isKeyword(text)) tokens.fail('a column', 'A column of that name goes in double quotes.');
  const column = tokens.accept('#') ? parseIndex(tokens) - 1 : parseName(tokens, 'a column');
  const steps: WrittenPath['steps'][number][] = [];
  while (steps.length <= MAX_PATH_STEPS) {
    const { at: stepAt } = tokens.peek(1);
    if (tokens.accept('.')) steps.push({ step: parseName(tokens, 'a field'), at: stepAt });
    else if (tokens.accept('[')) steps.push({ step: parseSubscript(tokens), at: stepAt });
    else return { column, at, steps };
  }
  throw new FilterError(at, `this path has more than ${MAX_PATH_STEPS} steps`);
}

function parseName(tokens: TokenStream, what: string): string {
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
