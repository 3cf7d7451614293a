import type { SourceReader } from '../io/reader.ts';
import type { Arena, Block } from '../kernels/block.ts';
import type { JsonWasm } from '../variant/json/kernels.ts';

/** The most text that is looked at in one step. */
export const PIECE_BYTES = 256 * 2 ** 10;

/** Where reading can start again. Plain data, so that it can be posted. */
export interface TextPlace {
  /** In the file. */
  readonly offset: number;
  /** The state of the inflater, within a gzip member. */
  readonly inflater?: Uint8Array;
}

/** What one pass over a file works with. */
export interface Pass {
  readonly reader: SourceReader;
  readonly wasm: JsonWasm;
  readonly arena: Arena;
  readonly signal: AbortSignal | undefined;
}

/** A file's text, a piece at a time. */
export interface TextStream {
  /** Of the latest piece, in wasm memory. */
  readonly address: number;
  /** How far into the file the next piece starts. */
  readonly offset: number;
  /** Moves to the next piece. Returns its length, which is 0 only at the end. */
  next(): Promise<number>;
  /** Where the next piece starts. */
  place(): TextPlace;
}

/** A file's bytes from `start` on. Reads grow and run ahead once it is clear that this is no short look. */
export async function* filePieces({ reader, signal }: Pass, start: number): AsyncGenerator<Uint8Array, undefined> {
  let offset = start;
  const read = (): Promise<Uint8Array> => {
    const wanted = Math.max(PIECE_BYTES, Math.min(offset - start, reader.cost.fullRead));
    const length = Math.min(wanted, reader.size - offset);
    const reading = reader.read(offset, length, signal);
    offset += length;
    // A read ahead that is never used must not fail unhandled.
    reading.catch(() => undefined);
    return reading;
  };
  for (let ahead: Promise<Uint8Array> | undefined; ahead || offset < reader.size; ) {
    const bytes = await (ahead ?? read());
    ahead = offset < reader.size && offset - start > 2 * PIECE_BYTES ? read() : undefined;
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
  }
}

export class PlainText implements TextStream {
  address = 0;
  offset: number;
  readonly #pieces: AsyncGenerator<Uint8Array, undefined>;
  readonly #block: Block;

  constructor(pass: Pass, { offset }: TextPlace) {
    this.offset = offset;
    this.#pieces = filePieces(pass, offset);
    this.#block = pass.arena.block();
  }

  async next(): Promise<number> {
    const { value: piece = new Uint8Array(0) } = await this.#pieces.next();
    this.address = this.#block.load(piece);
    this.offset += piece.length;
    return piece.length;
  }

  place(): TextPlace {
    return { offset: this.offset };
  }
}
