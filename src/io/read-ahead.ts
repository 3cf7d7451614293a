import { firstPassing, type Range } from './ranges.ts';
import type { SourceReader } from './reader.ts';

interface Window extends Range {
  readonly bytes: Promise<Uint8Array>;
}

/** Small, so that decoding starts early; each later window is twice as large. */
export const FIRST_WINDOW_BYTES = 512 * 2 ** 10;

/** Reads forward through the byte ranges that are expected, keeping one window in flight beyond the one in use. */
export class ReadAhead {
  readonly #reader: SourceReader;
  readonly #signal: AbortSignal | undefined;
  readonly #maxWindowBytes: number;
  #windowBytes: number;
  #expected: readonly Range[] = [];
  #windows: Window[] = [];

  constructor(reader: SourceReader, maxWindowBytes: number, signal?: AbortSignal) {
    this.#reader = reader;
    this.#signal = signal;
    this.#maxWindowBytes = maxWindowBytes;
    this.#windowBytes = Math.min(maxWindowBytes, FIRST_WINDOW_BYTES);
  }

  /** Replaces what is expected. Other bytes can still be read, but each such read waits. */
  expect(ranges: readonly Range[]): void {
    this.#expected = ranges;
  }

  /** Starts on the first expected bytes. */
  prefetch(): void {
    this.#fetchNextAfter(0);
  }

  /** `length` bytes, in pieces as they were fetched. What lies before them is let go. */
  async read(offset: number, length: number): Promise<Uint8Array[]> {
    const end = offset + length;
    if (end > this.#reader.size) return [await this.#reader.read(offset, length)];
    if (this.#windows.some((window) => window.end <= offset)) {
      this.#windows = this.#windows.filter((window) => window.end > offset);
    }
    const used: Window[] = [];
    let at = offset;
    while (at < end) {
      const window = this.#windowAt(at) ?? this.#fetch(at, end);
      used.push(window);
      at = window.end;
    }
    this.#fetchNextAfter(at);

    const pieces: Uint8Array[] = [];
    at = offset;
    for (const window of used) {
      pieces.push((await window.bytes).subarray(at - window.start, end - window.start));
      at = window.end;
    }
    return pieces;
  }

  #windowAt(offset: number): Window | undefined {
    return this.#windows.find(({ start, end }) => start <= offset && offset < end);
  }

  #expectedAfter(offset: number): Range | undefined {
    const ranges = this.#expected;
    return ranges[firstPassing(ranges.length, (i) => ranges[i].end > offset)];
  }

  /** Fetches a window's worth, which may be several scattered ranges. */
  #fetchNextAfter(offset: number): void {
    for (let budget = this.#windowBytes; budget > 0; ) {
      const range = this.#expectedAfter(offset);
      const start = Math.max(offset, range?.start ?? Infinity);
      if (start >= this.#reader.size) return;
      const window = this.#windowAt(start) ?? this.#fetch(start, start + 1);
      budget -= Math.max(window.end - start, this.#windowBytes / 8);
      offset = window.end;
      if (range && offset < range.end) return;
    }
  }

  #fetch(start: number, neededEnd: number): Window {
    const range = this.#expectedAfter(start);
    const expectedEnd = range && range.start <= start ? Math.min(range.end, start + this.#windowBytes) : 0;
    let end = Math.min(Math.max(neededEnd, expectedEnd), this.#reader.size);
    for (const other of this.#windows) if (other.start > start) end = Math.min(end, other.start);
    if (end - start >= this.#windowBytes) this.#windowBytes = Math.min(2 * this.#windowBytes, this.#maxWindowBytes);

    const cached = this.#reader.cachedFrom(start, 1)?.subarray(0, end - start);
    const bytes = cached ? Promise.resolve(cached) : this.#reader.read(start, end - start, this.#signal);
    // A failure matters only if these bytes are used, and is thrown there.
    if (!cached) bytes.catch(() => {});
    const window = { start, end: cached ? start + cached.length : end, bytes };
    this.#windows.push(window);
    return window;
  }
}

/** The pieces as one array, copied only if there are several. */
export function joinPieces(pieces: readonly Uint8Array[]): Uint8Array {
  if (pieces.length === 1) return pieces[0];
  const joined = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  writePieces(pieces, joined, 0);
  return joined;
}

export function writePieces(pieces: readonly Uint8Array[], target: Uint8Array, offset: number): void {
  for (const piece of pieces) {
    target.set(piece, offset);
    offset += piece.length;
  }
}
