import { breathe } from '../io/breathe.ts';
import { FORMS, type Form } from './form.ts';
import { GzipText } from './gzip-text.ts';
import { type Pass, PIECE_BYTES, PlainText, type TextPlace, type TextStream } from './text.ts';

// The layout of the state and the spans in wasm/json/split.ts.
const STATE_WORDS = 5;
const IS_IN_RECORD = 4;
const LINE_BREAKS = 8;
const SPAN_BYTES = 16;
export const ELSEWHERE = -1;

const BYTE_ORDER_MARK = 0xbfbbef;

/** The part of a record that lies in one piece of text. */
export interface Span {
  /** In the piece, or ELSEWHERE. */
  readonly start: number;
  readonly end: number;
  /** The line on which the record starts, if that is in this piece. */
  readonly line: number;
  /** Not 0 if the record is wrong for where it stands. */
  readonly flaw: number;
}

/** A place between two pieces of text, from which splitting can go on. Plain data, so that it can be posted. */
export interface Checkpoint {
  readonly place: TextPlace;
  readonly textBytes: number;
  readonly line: number;
  readonly rowsEnded: number;
  /** The first row that starts after this place. */
  readonly firstRow: number;
  readonly state: readonly number[];
}

export function startOf(form: Form): Checkpoint {
  const state = Array.from({ length: STATE_WORDS }, (_, word) => (word === 0 ? FORMS.indexOf(form) : 0));
  return { place: { offset: 0 }, textBytes: 0, line: 1, rowsEnded: 0, firstRow: 0, state };
}

export const openText = (pass: Pass, isGzip: boolean, place: TextPlace): TextStream =>
  isGzip ? new GzipText(pass, place) : new PlainText(pass, place);

/** Goes through a text piece by piece, and says which rows have a part in each. */
export class Splitter {
  readonly text: TextStream;
  /** The latest piece, in wasm memory. */
  address = 0;
  length = 0;
  isDone = false;
  /** Up to the end of the latest piece. */
  textBytes: number;
  rowsEnded: number;
  #line: number;
  /** At the start of the latest piece. */
  #firstSpanRow = 0;
  #firstLine = 0;
  readonly #pass: Pass;
  readonly #state: number;
  readonly #spans: number;

  constructor(pass: Pass, isGzip: boolean, from: Checkpoint) {
    this.text = openText(pass, isGzip, from.place);
    this.textBytes = from.textBytes;
    this.rowsEnded = from.rowsEnded;
    this.#line = from.line;
    this.#pass = pass;
    this.#state = pass.arena.block().load(Int32Array.from(from.state));
    this.#spans = pass.arena.block().reserve((PIECE_BYTES + 1) * SPAN_BYTES);
  }

  /** Counts the row that the latest piece leaves unfinished too. */
  get rowsStarted(): number {
    return this.rowsEnded + this.#pass.wasm.bytes[this.#state + IS_IN_RECORD];
  }

  async next(): Promise<void> {
    const { wasm, signal } = this.#pass;
    await breathe(signal);
    const length = await this.text.next();
    const { address } = this.text;
    const hasMark =
      this.textBytes === 0 && length >= 3 && wasm.view.getUint32(address, true) % 2 ** 24 === BYTE_ORDER_MARK;
    if (hasMark) wasm.bytes.fill(0x20, address, address + 3);
    this.address = address;
    this.length = length;
    this.isDone = length === 0;
    this.textBytes += length;
    this.#firstSpanRow = this.rowsEnded;
    this.#firstLine = this.#line;
    this.rowsEnded += wasm.kernels.splitRecords(this.#state, address, length, this.#spans);
    this.#line += wasm.view.getInt32(this.#state + LINE_BREAKS, true);
  }

  /** `row` must have a part in the latest piece. */
  span(row: number): Span {
    const { view } = this.#pass.wasm;
    const at = this.#spans + (row - this.#firstSpanRow) * SPAN_BYTES;
    return {
      start: view.getInt32(at, true),
      end: view.getInt32(at + 4, true),
      line: this.#firstLine + view.getInt32(at + 8, true),
      flaw: view.getInt32(at + 12, true),
    };
  }

  /** The place after the latest piece. */
  checkpoint(): Checkpoint {
    const { textBytes, rowsEnded, rowsStarted } = this;
    const state = [...new Int32Array(this.#pass.wasm.bytes.buffer, this.#state, STATE_WORDS)];
    return { place: this.text.place(), textBytes, line: this.#line, rowsEnded, firstRow: rowsStarted, state };
  }
}
