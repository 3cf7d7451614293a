import { mapAtOnce } from '../../io/map-limited.ts';
import type { LeafBuffer } from './column/leaf-buffer.ts';
import { LeafReader } from './column/leaf-reader.ts';
import type { ParquetFile } from './file.ts';
import { inChunk, type StartedGroup } from './group-queue.ts';
import type { PageCursor } from './pages/cursor.ts';
import { type Compression, compressionOf } from './pages/inflate.ts';
import type { Leaf } from './schema/nodes.ts';
import type { Workspace } from './workspace.ts';

/** With thousands under way, their garbage would outlive the young generation and cost more than the reads. */
const LEAVES_AT_ONCE = 32;

/**
 * The readers of a scan's leaves, by position, with errors that say where they arose.
 * A small chunk has its reader only while it is decoded, so that a wide file's thousands never exist together.
 */
export class LeafReaders {
  readonly #file: ParquetFile;
  readonly #leaves: readonly Leaf[];
  readonly #workspace: Workspace;
  readonly #keepDictionaries: boolean;
  readonly #readers: (LeafReader | undefined)[];
  /** Set for the leaves that have begun their chunk of the row group. */
  readonly #cursors: (PageCursor | undefined)[];
  readonly #compressions = new Map<number, Compression | undefined>();
  #started!: StartedGroup;

  constructor(file: ParquetFile, leaves: readonly Leaf[], workspace: Workspace, keepDictionaries: boolean) {
    this.#file = file;
    this.#leaves = leaves;
    this.#workspace = workspace;
    this.#keepDictionaries = keepDictionaries;
    this.#readers = new Array(leaves.length);
    this.#cursors = new Array(leaves.length);
  }

  async startGroup(started: StartedGroup): Promise<void> {
    this.#started = started;
    this.#cursors.fill(undefined);
    const [missed] = await Promise.all([started.small.missed, this.#loadFirstPages([...started.cursors.keys()])]);
    await this.#loadFirstPages(missed);
  }

  /** Several leaves look for their first page at once, since a walk over page headers mostly waits. */
  async #loadFirstPages(waiting: readonly number[]): Promise<void> {
    // All settle first, so that none still uses the workspace when a failure releases it.
    await mapAtOnce(waiting, LEAVES_AT_ONCE, (leaf) => this.loadPage(leaf));
  }

  /** As `LeafReader.fill`, but gives the buffer. Gives nothing if it must first have `loadPage` called. */
  fill(leaf: number, rows: number, bytes: number): LeafBuffer | undefined {
    const reader = this.#cursors[leaf] && this.#readers[leaf];
    try {
      return reader?.fill(rows, bytes) ? reader.buffer : undefined;
    } catch (error) {
      throw this.#locate(error, leaf);
    }
  }

  async loadPage(leaf: number): Promise<void> {
    try {
      const chunk = this.#started.chunks[leaf];
      const { codec } = chunk.meta;
      if (!this.#compressions.has(codec))
        this.#compressions.set(codec, await compressionOf(this.#file, chunk, this.#workspace.wasm));
      this.#readers[leaf] ??= new LeafReader(this.#workspace, this.#leaves[leaf], this.#keepDictionaries);
      const reader = this.#readers[leaf];
      if (!this.#cursors[leaf]) {
        const pages = this.#started.cursorOf(leaf);
        const compression = this.#compressions.get(codec);
        this.#cursors[leaf] = pages;
        reader.startChunk({ pages, rows: this.#started.rows, numRows: chunk.numRows, compression });
      }
      await reader.loadPage();
    } catch (error) {
      throw this.#locate(error, leaf);
    }
  }

  /** Says that all of the leaf's rows in this row group have been taken. */
  endChunk(leaf: number): void {
    if (this.#started.cursors.has(leaf)) return;
    this.#readers[leaf]?.release();
    this.#readers[leaf] = undefined;
    this.#cursors[leaf] = undefined;
  }

  release(): void {
    for (const reader of this.#readers) reader?.release();
  }

  #locate(error: unknown, leaf: number): unknown {
    return inChunk(error, this.#file, this.#leaves[leaf], this.#started.group, this.#cursors[leaf]?.pageNumber);
  }
}
