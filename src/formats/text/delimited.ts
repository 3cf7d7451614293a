import { utf8 } from '../../io/utf8.ts';
import { base64Text } from '../../values/bytes-text.ts';
import { plainText } from '../../values/json.ts';
import { quantityText } from '../../values/number-text.ts';
import type { Value } from '../../values/value.ts';
import type { NoticeOptions } from '../notice.ts';
import type { CellFormat } from './cells.ts';
import type { TextSink } from './sink.ts';

const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const SPACE = 0x20;
const TAB = 0x09;
const EMPTY = '""';

function byteSet(characters: string): Uint8Array {
  const set = new Uint8Array(256);
  for (const byte of utf8(characters)) set[byte] = 1;
  return set;
}

const FORMULA_STARTS = byteSet('=+-@\t\r\n');

/** A spreadsheet may trim spaces before it looks for a formula. */
function isFormula(bytes: Uint8Array, start: number, end: number): boolean {
  let at = start;
  while (at < end && bytes[at] === SPACE) at++;
  return at < end && FORMULA_STARTS[bytes[at]] === 1;
}

function isBlank(bytes: Uint8Array, start: number, end: number): boolean {
  let at = start;
  while (at < end && (bytes[at] === SPACE || bytes[at] === TAB)) at++;
  return at === end;
}

interface CellOptions {
  /** Leaves out the apostrophe that goes before text that starts as a formula does. */
  readonly isRaw?: boolean;
  /** Quotes nulls and white space, for a lone column: readers such as pandas skip a blank line. */
  readonly quotesBlanks?: boolean;
}

/** The cells of comma- or tab-separated text, quoted as in RFC 4180. Null is nothing, and empty text is `""`. */
export class DelimitedCells implements Pick<CellFormat, 'text' | 'value' | 'nullText'> {
  readonly nullText: string;
  readonly #needsQuotes: Uint8Array;
  readonly #separator: string;
  readonly #isRaw: boolean;
  readonly #quotesBlanks: boolean;
  #guards = 0;

  constructor(separator: string, { isRaw = false, quotesBlanks = false }: CellOptions = {}) {
    this.nullText = quotesBlanks ? EMPTY : '';
    this.#quotesBlanks = quotesBlanks;
    this.#needsQuotes = byteSet(`${separator}"\r\n`);
    this.#separator = separator;
    this.#isRaw = isRaw;
  }

  text(sink: TextSink, bytes: Uint8Array, start = 0, end = bytes.length, isAlwaysQuoted = false): void {
    const needsQuotes = this.#needsQuotes;
    let at = start;
    while (at < end && needsQuotes[bytes[at]] === 0) at++;
    const isQuoted = isAlwaysQuoted || at < end || start === end || (this.#quotesBlanks && isBlank(bytes, start, end));
    if (isQuoted) sink.byte(QUOTE);
    if (!this.#isRaw && isFormula(bytes, start, end)) {
      sink.byte(APOSTROPHE);
      this.#guards++;
    }
    let written = start;
    for (; at < end; at++) {
      if (bytes[at] !== QUOTE) continue;
      // The quote ends this stretch and starts the next, which doubles it.
      sink.bytes(bytes, written, at + 1);
      written = at;
    }
    sink.bytes(bytes, written, end);
    if (isQuoted) sink.byte(QUOTE);
  }

  value(sink: TextSink, value: Value): void {
    if (value.kind === 'null') sink.ascii(this.nullText);
    else if (value.kind === 'text') this.text(sink, value.bytes);
    // Base64 may start with `+`, but has no character that could call a function or a program.
    else if (value.kind === 'bytes') sink.ascii(base64Text(value.bytes) || EMPTY);
    else if (isBare(value)) sink.ascii(value.text);
    else this.text(sink, utf8(plainText(value)));
  }

  /** Writes values side by side, with no line ending. */
  row(sink: TextSink, values: readonly Value[]): void {
    for (const [column, value] of values.entries()) {
      if (column > 0) sink.ascii(this.#separator);
      this.value(sink, value);
    }
  }

  /** Says how many cells were given an apostrophe, if any were. */
  reportGuards(onNotice: NoticeOptions['onNotice']): void {
    if (this.#guards === 0) return;
    const cells = quantityText(this.#guards, 'cell');
    onNotice?.(`An apostrophe was put before the text of ${cells}, which a spreadsheet would run as a formula.`);
  }
}

/** Whether a value's text is ASCII that needs neither quotes nor a guard. */
const isBare = (value: Value): value is Value & { text: string } =>
  value.kind === 'number' || value.kind === 'boolean' || value.kind === 'temporal';

export const nameValue = (name: string): Value => ({ kind: 'text', type: 'string', bytes: utf8(name) });
