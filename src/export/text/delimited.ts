import { plainText } from '../../values/json.ts';
import type { Value } from '../../values/value.ts';
import type { LineFormat } from './lines.ts';
import type { TextSink } from './sink.ts';

const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const SPACE = 0x20;
const encoder = new TextEncoder();

function byteSet(characters: string): Uint8Array {
  const set = new Uint8Array(256);
  for (const byte of encoder.encode(characters)) set[byte] = 1;
  return set;
}

const FORMULA_STARTS = byteSet('=+-@\t\r\n');

/** A spreadsheet may trim spaces before it looks for a formula. */
function isFormula(bytes: Uint8Array, start: number, end: number): boolean {
  let at = start;
  while (at < end && bytes[at] === SPACE) at++;
  return at < end && FORMULA_STARTS[bytes[at]] === 1;
}

/** The cells of comma- or tab-separated text, quoted as in RFC 4180. Null is nothing, and empty text is `""`. */
export class DelimitedCells implements Pick<LineFormat, 'text' | 'value'> {
  readonly #needsQuotes: Uint8Array;
  readonly #separator: string;
  readonly #isRaw: boolean;

  /** Unless `isRaw`, an apostrophe goes before whatever is not a number and starts as a formula does. */
  constructor(separator: string, isRaw: boolean) {
    this.#needsQuotes = byteSet(`${separator}"\r\n`);
    this.#separator = separator;
    this.#isRaw = isRaw;
  }

  text(sink: TextSink, bytes: Uint8Array, start = 0, end = bytes.length): void {
    const needsQuotes = this.#needsQuotes;
    let at = start;
    while (at < end && needsQuotes[bytes[at]] === 0) at++;
    const isQuoted = at < end || start === end;
    if (isQuoted) sink.byte(QUOTE);
    if (!this.#isRaw && isFormula(bytes, start, end)) sink.byte(APOSTROPHE);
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
    if (value.kind === 'null') return;
    if (value.kind === 'text') this.text(sink, value.bytes);
    else if (isBare(value)) sink.ascii(value.text);
    else this.text(sink, encoder.encode(plainText(value)));
  }

  /** Writes values side by side, with no line ending. */
  row(sink: TextSink, values: readonly Value[]): void {
    for (const [column, value] of values.entries()) {
      if (column > 0) sink.ascii(this.#separator);
      this.value(sink, value);
    }
  }
}

/** Whether a value's text is ASCII that needs neither quotes nor a guard. */
const isBare = (value: Value): value is Value & { text: string } =>
  value.kind === 'number' || value.kind === 'boolean' || (value.kind === 'temporal' && value.text[0] !== '-');

export const nameValue = (name: string): Value => ({ kind: 'text', type: 'string', bytes: encoder.encode(name) });
