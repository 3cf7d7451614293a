import { corrupt } from '../errors.ts';
import { breathe } from '../io/breathe.ts';
import { check } from '../kernels/status.ts';
import { filePieces, type Pass, PIECE_BYTES, type TextPlace, type TextStream } from './text.ts';

// The layout of the state in wasm/json/inflate-stream.ts.
const SAVED_BYTES = 1024 + 32_768;
const USED_BYTES = 4;
const BETWEEN_MEMBERS = 0;

/** Unless the file ends, this much input is at hand, which is room for any header that a real writer makes. */
const LEAST_INPUT = 128 * 2 ** 10;

const Flag = { headerCrc: 2, extra: 4, name: 8, comment: 16, reserved: 0xe0 } as const;

/** The size of the member's header (RFC 1952) that `bytes` start with. */
function headerSize(bytes: Uint8Array): number {
  const flags = bytes[3];
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b || bytes[2] !== 8 || flags & Flag.reserved)
    throw corrupt('the gzip data has a malformed header, or other data after its end');
  let size = 10;
  if (flags & Flag.extra) size += 2 + bytes[10] + bytes[11] * 256;
  for (const text of [Flag.name, Flag.comment]) if (flags & text) size = bytes.indexOf(0, size) + 1 || Infinity;
  if (flags & Flag.headerCrc) size += 2;
  if (!(size <= bytes.length)) throw corrupt('the gzip data ends early');
  return size;
}

/** The text of one or more gzip members. */
export class GzipText implements TextStream {
  readonly address: number;
  offset: number;
  readonly #pass: Pass;
  readonly #pieces: AsyncGenerator<Uint8Array, undefined>;
  readonly #state: number;
  readonly #inputBlock: number;
  /** The input that is not used yet. */
  #input: number;
  #inputLength = 0;

  constructor(pass: Pass, { offset, inflater }: TextPlace) {
    this.offset = offset;
    this.#pass = pass;
    this.#pieces = filePieces(pass, offset);
    this.#state = pass.arena.block().reserve(SAVED_BYTES + PIECE_BYTES);
    this.#inputBlock = pass.arena.block().reserve(LEAST_INPUT + PIECE_BYTES);
    this.#input = this.#inputBlock;
    this.address = this.#state + SAVED_BYTES;
    pass.wasm.bytes.set(inflater ?? new Uint8Array(4), this.#state);
  }

  async next(): Promise<number> {
    const { wasm, signal } = this.#pass;
    for (;;) {
      const phase = check(this.#phase, 'the gzip data');
      if (this.#inputLength < LEAST_INPUT && !this.#isFinal) {
        await breathe(signal);
        await this.#refill();
      } else if (phase !== BETWEEN_MEMBERS) {
        const written = wasm.kernels.inflatePiece(
          this.#state,
          this.#input,
          this.#inputLength,
          this.#isFinal,
          PIECE_BYTES,
        );
        if (this.#phase >= 0) this.#use(wasm.view.getInt32(this.#state + USED_BYTES, true));
        if (written > 0) return written;
      } else if (this.#inputLength > 0) {
        this.#startMember();
      } else {
        return 0;
      }
    }
  }

  place(): TextPlace {
    if (this.#phase === BETWEEN_MEMBERS) return { offset: this.offset };
    return { offset: this.offset, inflater: this.#pass.wasm.copyOut(this.#state, SAVED_BYTES) };
  }

  get #phase(): number {
    return this.#pass.wasm.view.getInt32(this.#state, true);
  }

  get #isFinal(): boolean {
    return this.offset + this.#inputLength === this.#pass.reader.size;
  }

  async #refill(): Promise<void> {
    const { value: piece = new Uint8Array(0) } = await this.#pieces.next();
    const { bytes } = this.#pass.wasm;
    bytes.copyWithin(this.#inputBlock, this.#input, this.#input + this.#inputLength);
    bytes.set(piece, this.#inputBlock + this.#inputLength);
    this.#input = this.#inputBlock;
    this.#inputLength += piece.length;
  }

  #startMember(): void {
    const { wasm } = this.#pass;
    const input = wasm.bytes.subarray(this.#input, this.#input + this.#inputLength);
    // Zeros may pad a member.
    const padding = input.findIndex((byte) => byte !== 0);
    if (padding === 0) wasm.kernels.startMember(this.#state);
    this.#use(padding === 0 ? headerSize(input) : padding < 0 ? input.length : padding);
  }

  #use(count: number): void {
    this.offset += count;
    this.#input += count;
    this.#inputLength -= count;
  }
}
