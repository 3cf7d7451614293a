import type { Field } from 'apache-arrow';
import { type Failure, failureOf } from '../../../src/errors.ts';
import type { Range } from '../../../src/io/ranges.ts';
import { valueAt } from '../../../src/values/read.ts';
import { type Cell, cellOf, failedCell } from '../../worker/cell.ts';
import type { ChunkContent, ChunkExtent, ChunkReader, ChunkRequest } from '../../worker/protocol.ts';
import { fieldOf, type ViewColumn } from '../view/state.ts';
import { type Cached, ChunkCache } from './chunk-cache.ts';
import { type Demand, nextRead, readyRange } from './read-plan.ts';

const CACHE_BYTES = 48 << 20;
const MAX_READS = 16;
/** Roughly what a JavaScript object takes besides its data. */
const CHUNK_OVERHEAD = 1024;
const CELL_OVERHEAD = 64;

interface Chunk extends Cached {
  readonly content: ChunkContent;
}

interface Read {
  readonly rows: Range;
  readonly controller: AbortController;
}

function sizeOf(content: ChunkContent): number {
  if ('error' in content) return 2 * content.error.message.length;
  if (!Array.isArray(content)) return content.byteLength;
  return content.reduce(
    (sum, cell) => sum + CELL_OVERHEAD + 2 * cell.text.length + (cell.thumbnails?.join().length ?? 0),
    0,
  );
}

const overlap = (a: Range, b: Range): boolean => a.start < b.end && b.start < a.end;

/**
 * Gives the grid its cells synchronously, and reads those that it says it wants.
 * Each column is read by itself, so a slow or damaged one holds up no other.
 */
export class CellStore {
  readonly fields: readonly Field[];
  readonly #reader: ChunkReader;
  readonly #cache: ChunkCache<Chunk>;
  readonly #reads = new Map<string, Read>();
  readonly #rowCosts = new Map<string, number>();
  readonly #listeners = new Set<() => void>();
  #columns: readonly ViewColumn[] = [];
  #demand: Demand;

  constructor(fields: readonly Field[], reader: ChunkReader, { cacheBytes = CACHE_BYTES, isScattered = false } = {}) {
    this.#demand = { visible: { start: 0, end: 0 }, rowCount: 0, direction: 'down', isScattered };
    this.fields = fields;
    this.#reader = reader;
    this.#cache = new ChunkCache(cacheBytes);
  }

  /** Undefined until the cell has been read. */
  cellAt(column: ViewColumn, row: number): Cell | undefined {
    const chunk = this.#cache.at(column.id, row);
    if (!chunk) return undefined;
    const { content, start } = chunk;
    if (Array.isArray(content)) return content[row - start];
    if ('error' in content) return { kind: 'error', text: content.error.message };
    try {
      return cellOf(valueAt(fieldOf(this.fields, column.source), content, row - start));
    } catch (error) {
      return failedCell(error);
    }
  }

  /** Those of `rows` that have been read. */
  cellsIn(column: ViewColumn, { start, end }: Range): Cell[] {
    return Array.from({ length: end - start }, (_, index) => this.cellAt(column, start + index) ?? []).flat();
  }

  /** Whether all of `rows` have been read. */
  has(column: ViewColumn, rows: Range): boolean {
    const chunks = this.#cache.within(column.id, rows);
    const held = chunks.reduce((sum, { start, end }) => sum + Math.min(end, rows.end) - Math.max(start, rows.start), 0);
    return held >= rows.end - rows.start;
  }

  /** Why some of `rows` could not be read, if so. */
  errorIn(column: ViewColumn, rows: Range): Failure | undefined {
    for (const { content } of this.#cache.within(column.id, rows)) if ('error' in content) return content.error;
    return undefined;
  }

  /** Says what is on screen. Reads that no longer serve it are dropped. */
  want(columns: readonly ViewColumn[], visible: Range, rowCount: number): void {
    const moved = visible.start - this.#demand.visible.start;
    const direction = moved === 0 ? this.#demand.direction : moved > 0 ? 'down' : 'up';
    this.#columns = columns;
    this.#demand = { ...this.#demand, visible, rowCount, direction };
    for (const [id, { rows, controller }] of this.#reads) {
      const isWanted = columns.some((column) => column.id === id) && overlap(rows, this.#readyRange(id));
      if (!isWanted) controller.abort();
    }
    this.#trim();
    this.#startReads();
  }

  /** Reads again what failed. */
  retry(): void {
    this.#cache.removeWhere((chunk) => 'error' in chunk.content);
    this.#changed();
    this.#startReads();
  }

  get byteLength(): number {
    return this.#cache.byteLength;
  }

  /** Stops reading until more is wanted. */
  pause(): void {
    this.want([], { start: 0, end: 0 }, 0);
  }

  clear(): void {
    this.pause();
    this.#cache.removeWhere(() => true);
  }

  /** Calls `listener` whenever a cell on screen may have changed. Returns the function that stops it. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #readyRange(id: string): Range {
    return readyRange(this.#demand, this.#rowCosts.get(id));
  }

  #trim(): void {
    this.#cache.trim(new Set(this.#columns.flatMap(({ id }) => this.#cache.within(id, this.#readyRange(id)))));
  }

  #startReads(): void {
    const plans = this.#columns.flatMap((column) => {
      if (this.#reads.has(column.id)) return [];
      const request = nextRead(this.#cache.chunksOf(column.id), this.#demand, this.#rowCosts.get(column.id));
      return request ? [{ column, request, isVisible: overlap(request, this.#demand.visible) }] : [];
    });
    plans.sort((a, b) => Number(b.isVisible) - Number(a.isVisible));
    const { visible, isScattered } = this.#demand;
    // Reading scattered rows ahead costs as much as the screen itself, so it waits until every column has that.
    const isScreenDue = plans[0]?.isVisible || [...this.#reads.values()].some(({ rows }) => overlap(rows, visible));
    const due = isScattered && isScreenDue ? plans.filter((plan) => plan.isVisible) : plans;
    for (const { column, request } of due.slice(0, MAX_READS - this.#reads.size)) void this.#read(column, request);
  }

  // A dropped read keeps its place until the worker lets go of it, so a fast scroll cannot queue up work there.
  async #read({ id, source }: ViewColumn, request: ChunkRequest): Promise<void> {
    const controller = new AbortController();
    this.#reads.set(id, { rows: request, controller });
    try {
      await this.#reader(source, request, (extent, content) => this.#receive(id, extent, content), controller.signal);
    } catch (error) {
      if (!controller.signal.aborted) this.#receive(id, { ...request, cost: 0 }, { error: failureOf(error) });
    }
    this.#reads.delete(id);
    this.#startReads();
  }

  #receive(column: string, { start, end, cost }: ChunkExtent, content: ChunkContent): void {
    if (!('error' in content)) this.#rowCosts.set(column, cost / (end - start));
    this.#cache.add({ column, start, end, content, bytes: CHUNK_OVERHEAD + sizeOf(content) });
    this.#trim();
    if (overlap({ start, end }, this.#demand.visible)) this.#changed();
  }

  #changed(): void {
    for (const listener of this.#listeners) listener();
  }
}
