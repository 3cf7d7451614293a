// Reads rows from a column's pages, whatever their layout.

import type { Data } from 'apache-arrow';
import { gather } from '../../arrow/gather.ts';
import { corrupt, located } from '../../errors.ts';
import { firstPassing, partsWith, type Range, rangesWithin } from '../../io/ranges.ts';
import type { SourceReader } from '../../io/reader.ts';
import { lengthOf } from './bytes.ts';
import type { StoredPage } from './file.ts';
import type { LanceWasm } from './kernels.ts';

/** What a scan of one column gives to its pages. */
export interface Context {
  readonly wasm: LanceWasm;
  readonly reader: SourceReader;
  readonly signal?: AbortSignal;
  /** The file and the column, for errors. */
  readonly place: string;
}

/** An open page. It holds no wasm memory between reads. */
export interface Page {
  /** About the bytes of a decoded row. */
  readonly rowBytes: number;
  /** How many rows are decoded together anyway. */
  readonly grain?: number;
  /** May stop after the first row once it has about `maxBytes`. */
  read(rows: Range, maxBytes: number): Promise<Data>;
}

export interface Limits {
  readonly rows: number;
  readonly bytes: number;
}

/** Rows that are read as one, and the wanted ones among them. */
interface Cover {
  readonly start: number;
  end: number;
  readonly wanted: Range[];
}

/** Unwanted rows of this size cost less than another read. */
export const GAP_BYTES = 4096;

export const COMFORT = 'the other columns can still be read';

export class Column {
  readonly pages: readonly StoredPage[];
  readonly #place: string;
  readonly #open: (page: StoredPage, index: number) => Promise<Page>;
  #latest?: { readonly index: number; readonly page: Promise<Page> };

  constructor(place: string, pages: readonly StoredPage[], open: (page: StoredPage, index: number) => Promise<Page>) {
    this.#place = place;
    this.pages = pages;
    this.#open = open;
  }

  get numRows(): number {
    return this.pages.at(-1)?.rows.end ?? 0;
  }

  page(index: number): Promise<Page> {
    if (this.#latest?.index !== index) this.#latest = { index, page: this.#open(this.pages[index], index) };
    return this.#latest.page;
  }

  /** Gives `rows` in order, in pieces within `limits`. */
  async *read(rows: readonly Range[], limits: Limits): AsyncGenerator<Data, void> {
    if ((rows.at(-1)?.end ?? 0) > this.numRows) throw corrupt('the column has too few values');
    for (const [, wanted, i] of partsWith(this.pages, rows)) {
      try {
        yield* readPage(await this.page(i), wanted, limits);
      } catch (error) {
        throw located(error, `${this.#place}, page ${i}`, COMFORT);
      }
    }
  }
}

async function* readPage(page: Page, wanted: readonly Range[], limits: Limits): AsyncGenerator<Data, void> {
  for (let row = 0; row < wanted[wanted.length - 1].end; ) {
    const covers = planCovers(page, wanted, row, limits);
    const arrays = await Promise.all(covers.map((cover) => page.read(cover, limits.bytes)));
    // What follows a cover that came short is read again in the next round.
    const short = arrays.findIndex((data, i) => data.length < lengthOf(covers[i]));
    const selections = (short < 0 ? arrays : arrays.slice(0, short + 1)).map((data, i) => {
      if (data.length === 0) throw corrupt('the page has too few rows');
      row = covers[i].start + data.length;
      const runs = rangesWithin(covers[i].wanted, { start: covers[i].start, end: row });
      return { data, runs: Int32Array.from(runs.flatMap((run) => [run.start, lengthOf(run)])) };
    });
    const [{ data, runs }] = selections;
    yield selections.length === 1 && runs[1] === data.length ? data : gather(selections);
  }
}

/** Covers the wanted rows from `from` on, as far as the limits go. */
function planCovers({ rowBytes, grain = 0 }: Page, wanted: readonly Range[], from: number, limits: Limits): Cover[] {
  const gap = Math.max(grain, GAP_BYTES / Math.max(rowBytes, 1));
  const covers: Cover[] = [];
  let room = Math.max(1, Math.min(limits.rows, Math.floor(limits.bytes / Math.max(rowBytes, 1))));
  for (let i = firstPassing(wanted.length, (at) => wanted[at].end > from); i < wanted.length; i++) {
    const start = Math.max(from, wanted[i].start);
    const last = covers.at(-1);
    const joins = last !== undefined && start - last.end <= gap;
    if (last) room -= joins ? start - last.end : grain;
    if (room <= 0) break;
    const run = { start, end: Math.min(wanted[i].end, start + room) };
    room -= lengthOf(run);
    if (joins) {
      last.end = run.end;
      last.wanted.push(run);
    } else {
      covers.push({ ...run, wanted: [run] });
    }
  }
  return covers;
}

/** How many of `count` rows fit `maxBytes`, given the size of the first so many; at least one. */
export const rowsWithin = (count: number, maxBytes: number, sizeOf: (rows: number) => number): number =>
  Math.max(
    1,
    firstPassing(count, (rows) => sizeOf(rows + 1) > maxBytes),
  );
