import { indexFrom, type Range } from '../../../src/io/ranges.ts';

export interface Cached extends Range {
  readonly column: string;
  readonly bytes: number;
}

/** Runs of rows by column, within a budget of bytes. The least recently used go first. */
export class ChunkCache<Chunk extends Cached> {
  readonly #budget: number;
  readonly #byColumn = new Map<string, Chunk[]>();
  readonly #byAge = new Set<Chunk>();
  #bytes = 0;

  constructor(budget: number) {
    this.#budget = budget;
  }

  get byteLength(): number {
    return this.#bytes;
  }

  /** In row order. */
  chunksOf(column: string): readonly Chunk[] {
    return this.#byColumn.get(column) ?? [];
  }

  at(column: string, row: number): Chunk | undefined {
    const chunks = this.chunksOf(column);
    const chunk = chunks[indexFrom(chunks, row)];
    return chunk && chunk.start <= row ? chunk : undefined;
  }

  /** The chunks that hold any of `rows`. */
  within(column: string, rows: Range): Chunk[] {
    const chunks = this.chunksOf(column);
    const first = indexFrom(chunks, rows.start);
    let end = first;
    while (end < chunks.length && chunks[end].start < rows.end) end++;
    return chunks.slice(first, end);
  }

  /** Replaces any chunk that it overlaps. */
  add(chunk: Chunk): void {
    for (const overlapped of this.within(chunk.column, chunk)) this.#remove(overlapped);
    const chunks = this.#byColumn.get(chunk.column) ?? [];
    chunks.splice(indexFrom(chunks, chunk.start), 0, chunk);
    this.#byColumn.set(chunk.column, chunks);
    this.#byAge.add(chunk);
    this.#bytes += chunk.bytes;
  }

  /** Marks `inUse` as just used, then evicts down to the budget. Those in use stay, or they would be read for ever. */
  trim(inUse: ReadonlySet<Chunk>): void {
    for (const chunk of inUse) {
      this.#byAge.delete(chunk);
      this.#byAge.add(chunk);
    }
    for (const chunk of this.#byAge) {
      if (this.#bytes <= this.#budget || inUse.has(chunk)) return;
      this.#remove(chunk);
    }
  }

  removeWhere(test: (chunk: Chunk) => boolean): void {
    for (const chunk of this.#byAge) if (test(chunk)) this.#remove(chunk);
  }

  #remove(chunk: Chunk): void {
    const chunks = this.#byColumn.get(chunk.column) ?? [];
    chunks.splice(indexFrom(chunks, chunk.start), 1);
    this.#byAge.delete(chunk);
    this.#bytes -= chunk.bytes;
  }
}
