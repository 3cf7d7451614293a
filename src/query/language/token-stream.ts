import { FilterError } from './filter-error.ts';
import { type Token, tokenize } from './tokens.ts';

/** The tokens that a parser has yet to take. */
export class TokenStream {
  readonly #tokens: readonly Token[];
  #index = 0;

  constructor(text: string) {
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

  fail(expected: string, advice?: string): never {
    const { kind, text, at } = this.peek();
    if (kind === 'unclosed') throw new FilterError(at, 'this quote is never closed');
    const found = kind === 'end' ? 'the filter ends' : `found \`${text.slice(0, 40)}\``;
    throw new FilterError(at, `expected ${expected} but ${found}`, advice);
  }
}
