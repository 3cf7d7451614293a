import { FilterError } from './filter-error.ts';
import type { Expression, Form } from './syntax.ts';
import { type Token, tokenize } from './tokens.ts';

export const MAX_FILTER_LENGTH = 1_000_000;
const MAX_NESTING = 100;

/** The tokens that a parser has yet to take. */
export class TokenStream {
  readonly #tokens: readonly Token[];
  readonly #text: string;
  #index = 0;
  #depth = 0;

  constructor(text: string) {
    if (text.length > MAX_FILTER_LENGTH)
      throw new FilterError(MAX_FILTER_LENGTH, 'the filter passes its limit of a million characters');
    this.#text = text;
    this.#tokens = tokenize(text);
  }

  peek(ahead = 0): Token {
    return this.#tokens[Math.min(this.#index + ahead, this.#tokens.length - 1)];
  }

  /** A keyword in lower case, or a symbol; empty for any other token. */
  keyword(ahead = 0): string {
    const { kind, text } = this.peek(ahead);
    return kind === 'word' || kind === 'symbol' ? text.toLowerCase() : '';
  }

  next(): Token {
    const token = this.peek();
    this.#index++;
    return token;
  }

  accept(keyword: string): boolean {
    const isThere = this.keyword() === keyword;
    if (isThere) this.#index++;
    return isThere;
  }

  expect(keyword: string): void {
    if (!this.accept(keyword)) this.fail(`\`${keyword}\``);
  }

  /** One item or more, with commas between them, and then `closing`. */
  list<T>(parseItem: (tokens: TokenStream) => T, closing?: string): T[] {
    const items = [parseItem(this)];
    while (this.accept(',')) items.push(parseItem(this));
    if (closing) this.expect(closing);
    return items;
  }

  /** `form`, with the text from `at` up to the next token. */
  written(at: number, form: Form): Expression {
    return {
      ...form,
      at,
      text: this.#text.slice(at, this.#tokens[Math.min(this.#index, this.#tokens.length) - 1].end),
    };
  }

  /** Runs `parse` so many levels further down. */
  nested<T>(parse: () => T, levels = 1): T {
    this.#depth += levels;
    if (this.#depth > MAX_NESTING)
      throw new FilterError(this.peek().at, `the filter nests deeper than ${MAX_NESTING} levels`);
    const parsed = parse();
    this.#depth -= levels;
    return parsed;
  }

  fail(expected: string, advice?: string): never {
    const { kind, text, at } = this.peek();
    if (kind === 'unclosed') throw new FilterError(at, 'this quote is never closed');
    const found = kind === 'end' ? 'the filter ends' : `found \`${text.slice(0, 40)}\``;
    throw new FilterError(at, `expected ${expected} but ${found}`, advice);
  }
}
