// The lists of `select` and `sort`.

import { parseExpression } from './parse.ts';
import { parseName } from './parse-terms.ts';
import type { Expression } from './syntax.ts';
import { TokenStream } from './token-stream.ts';

/** `*` stands for every column. */
export type Selected = '*' | { readonly expression: Expression; readonly alias?: string };

export interface Ordering {
  readonly expression: Expression;
  readonly isDescending: boolean;
}

function parseList<T>(text: string, parseItem: (tokens: TokenStream) => T): T[] {
  const tokens = new TokenStream(text);
  const items = tokens.list(parseItem);
  if (tokens.peek().kind !== 'end') tokens.fail('a comma');
  return items;
}

export const parseSelect = (text: string): Selected[] =>
  parseList(text, (tokens) =>
    tokens.accept('*')
      ? '*'
      : { expression: parseExpression(tokens), alias: tokens.accept('as') ? parseName(tokens, 'a name') : undefined },
  );

export const parseSort = (text: string): Ordering[] =>
  parseList(text, (tokens) => ({
    expression: parseExpression(tokens),
    isDescending: !tokens.accept('asc') && tokens.accept('desc'),
  }));
