import { DataError, located } from '../errors.ts';
import type { Block } from '../kernels/block.ts';
import { characterStart, decodeText } from '../values/bytes-text.ts';
import { JsonVariantBuilder } from '../variant/json/builder.ts';
import { type JsonFault, placeFault } from '../variant/json/faults.ts';
import { ELSEWHERE, type Splitter } from './splitter.ts';
import type { Pass } from './text.ts';

const MAX_RECORD_MIB = 128;
const MAX_RECORD_BYTES = MAX_RECORD_MIB * 2 ** 20;
/** How much of a bad record's text its row shows. */
const MAX_MARK_BYTES = 2 ** 20;

const TOO_LONG: JsonFault = { code: 'limit', cause: `the record is longer than the limit of ${MAX_RECORD_MIB} MiB` };

/** By the flaws of wasm/json/split.ts. */
const FLAWS: readonly (JsonFault | undefined)[] = [
  undefined,
  { code: 'corrupt', cause: 'the file ends before its array is closed' },
  { code: 'corrupt', cause: 'more text follows the array that the file starts with' },
];

const ADVICE = { corrupt: 'Correct or remove it.', limit: 'Write it again in smaller parts, or remove it.' };

/** Puts the parts of records together and parses them. */
export class RecordParser {
  readonly builder: JsonVariantBuilder;
  readonly #pass: Pass;
  readonly #marksBadRows: boolean;
  /** A record that lies in several pieces, as far as it has come and the limit allows. */
  readonly #joined: Block;
  #joinedLength = 0;
  #line = 0;

  constructor(pass: Pass, marksBadRows: boolean) {
    this.builder = new JsonVariantBuilder(pass.wasm, pass.arena);
    this.#pass = pass;
    this.#marksBadRows = marksBadRows;
    this.#joined = pass.arena.block();
  }

  /** Takes the part of `row` in the splitter's piece. Returns whether that completed it. */
  take(splitter: Splitter, row: number): boolean {
    const { start, end, line, flaw } = splitter.span(row);
    if (start !== ELSEWHERE) {
      this.#line = line;
      this.#joinedLength = 0;
    }
    const address = splitter.address + Math.max(start, 0);
    const length = splitter.address + (end === ELSEWHERE ? splitter.length : end) - address;
    if (start !== ELSEWHERE && end !== ELSEWHERE) {
      this.#add(address, length, FLAWS[flaw]);
      return true;
    }
    if (this.#joinedLength <= MAX_RECORD_BYTES) this.#join(address, length);
    if (end === ELSEWHERE) return false;
    this.#add(this.#joined.address, this.#joinedLength, this.#joinedLength > MAX_RECORD_BYTES ? TOO_LONG : FLAWS[flaw]);
    return true;
  }

  #join(address: number, length: number): void {
    const to = this.#joined.reserve(this.#joinedLength + length, this.#joinedLength) + this.#joinedLength;
    this.#pass.wasm.bytes.copyWithin(to, address, address + length);
    this.#joinedLength += length;
  }

  #add(address: number, length: number, flaw: JsonFault | undefined): void {
    const fault = flaw ?? this.builder.add(address, length);
    if (!fault) return;
    const text = this.#pass.wasm.bytes.subarray(address, address + length);
    const { lineBreaks, clause } = placeFault(fault, text);
    const place = `line ${this.#line + lineBreaks}`;
    if (!this.#marksBadRows) {
      const advice = fault.offset === undefined ? ADVICE[fault.code] : ADVICE.corrupt;
      throw located(new DataError(fault.code, `${clause}. ${advice}`), `${this.#pass.reader.name}, ${place}`);
    }
    const raw = decodeText(text.subarray(0, characterStart(text, MAX_MARK_BYTES))).trimEnd();
    this.builder.addMark(new TextEncoder().encode(`${place}: ${clause}\n${raw}`));
  }
}
