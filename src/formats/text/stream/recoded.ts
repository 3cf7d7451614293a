import { DataError } from '../../../errors.ts';
import { utf8 } from '../../../io/utf8.ts';
import type { GrowingBytes } from '../../../kernels/block.ts';
import type { Pass } from '../../stream/pass.ts';
import type { PieceSource, ResumePoint } from '../../stream/source.ts';

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const COMMA = 0x2c;

/** For text that is not in the encoding that it is read in. */
export const wrongEncoding = (reason: string, place?: string): DataError =>
  new DataError('not-recognized', {
    place,
    reason,
    advice: 'Open it with the encoding that it has, such as windows-1252 or utf-16le, or save it again as UTF-8.',
    remedy: 'choose-encoding',
  });

/** The standard name of an encoding, or undefined for UTF-8. */
export function encodingNamed(label = 'utf-8'): string | undefined {
  try {
    const { encoding } = new TextDecoder(label);
    return encoding === 'utf-8' ? undefined : encoding;
  } catch {
    const advice = 'Name one such as utf-8, windows-1252, utf-16le or shift_jis.';
    throw new DataError('query', { reason: `\`${label}\` is no encoding`, advice });
  }
}

/** The end of the last character of `bytes` after which a decoder has nothing to remember, or 0. */
function lastBreak(bytes: Uint8Array, encoding: string): number {
  const width = encoding.startsWith('utf-16') ? 2 : 1;
  const low = encoding === 'utf-16be' ? 1 : 0;
  for (let at = bytes.length - (bytes.length % width) - width; at >= 0; at -= width) {
    const unit = width === 1 ? bytes[at] : bytes[at + low] + 256 * bytes[at + 1 - low];
    // Only in ISO-2022-JP can the byte of a comma be part of another character.
    if (unit === LINE_FEED || unit === CARRIAGE_RETURN || (unit === COMMA && encoding !== 'iso-2022-jp'))
      return at + width;
  }
  return 0;
}

/** Text in another encoding, as UTF-8. */
export class RecodedText implements PieceSource {
  readonly #pass: Pass;
  readonly #source: PieceSource;
  readonly #decoder: TextDecoder;
  readonly #undecoded: GrowingBytes;
  #isAtBreak = true;

  constructor(pass: Pass, source: PieceSource, encoding: string, { undecoded }: ResumePoint) {
    this.#pass = pass;
    this.#source = source;
    this.#decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
    this.#undecoded = pass.buffer();
    if (undecoded) pass.append(this.#undecoded, undecoded);
  }

  get offset(): number {
    return this.#source.offset;
  }

  async next(text: GrowingBytes): Promise<number> {
    for (;;) {
      const isEnd = (await this.#source.next(this.#undecoded)) === 0;
      const bytes = this.#pass.view(this.#undecoded);
      const cut = isEnd ? 0 : lastBreak(bytes, this.#decoder.encoding);
      const count = cut || (isEnd ? bytes.length : bytes.length & ~1);
      const piece = this.#decode(bytes.subarray(0, count), isEnd);
      this.#isAtBreak = cut > 0;
      this.#pass.dropStart(this.#undecoded, count);
      this.#pass.append(text, piece);
      if (piece.length > 0 || isEnd) return piece.length;
    }
  }

  get placeBytes(): number {
    return this.#isAtBreak ? this.#source.placeBytes + this.#undecoded.length : Infinity;
  }

  place(): ResumePoint {
    return { ...this.#source.place(), undecoded: this.#pass.view(this.#undecoded).slice() };
  }

  #decode(bytes: Uint8Array, isEnd: boolean): Uint8Array {
    try {
      return utf8(this.#decoder.decode(bytes, { stream: true }) + (isEnd ? this.#decoder.decode() : ''));
    } catch {
      throw wrongEncoding(`the text is not ${this.#decoder.encoding}`);
    }
  }
}
