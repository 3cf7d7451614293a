import type { Data } from 'apache-arrow';
import { overLimit } from '../errors.ts';
import { copyBits, getBit, newBitmap } from './bitmap.ts';

/** Pairs of a first row and a count. A first row of `NULL_RUN` stands for that many nulls. */
export type Runs = Int32Array;
export const NULL_RUN = -1;

/** Some rows of an array. */
export interface Selection {
  readonly data: Data;
  readonly runs: Runs;
}

/** Below this many elements, a loop is quicker than making a view for `set`. */
const SHORT_RUN = 48;

/** Joins neighbouring rows, of an array of `length`, into runs. */
export function runsOf(rows: Int32Array, length: number): Runs {
  const runs = new Int32Array(rows.length * 2);
  let size = 0;
  for (let at = 0; at < rows.length; ) {
    const first = rows[at];
    const step = first === NULL_RUN ? 0 : 1;
    let count = 1;
    while (at + count < rows.length && rows[at + count] === first + count * step) count++;
    if (first < NULL_RUN || (step && first + count > length)) throw new RangeError(`A row is outside 0 to ${length}`);
    runs[size++] = first;
    runs[size++] = count;
    at += count;
  }
  return runs.subarray(0, size);
}

/** How many rows the selections hold, which must fit a 32-bit offset. */
export function countRows(selections: readonly Selection[]): number {
  let total = 0;
  for (const { runs } of selections) for (let run = 1; run < runs.length; run += 2) total += runs[run];
  return checkedCount(total);
}

export function checkedCount(count: number): number {
  if (count > 0x7fff_ffff) throw overLimit('the values are too large for one batch');
  return count;
}

export function hasNullRun(runs: Runs): boolean {
  for (let run = 0; run < runs.length; run += 2) if (runs[run] === NULL_RUN) return true;
  return false;
}

/** The selected bits of each array's bitmap; ones where it has none, and zeros for null runs. */
export function gatherBits(
  selections: readonly Selection[],
  length: number,
  bitmapOf: (data: Data) => Uint8Array | undefined,
): Uint8Array {
  const out = newBitmap(length);
  let at = 0;
  for (const { data, runs } of selections) {
    const bits = bitmapOf(data);
    const { offset } = data;
    for (let run = 0; run < runs.length; run += 2) {
      const first = runs[run];
      const count = runs[run + 1];
      if (first !== NULL_RUN) {
        if (count === 1) out[at >>> 3] |= (bits ? getBit(bits, offset + first) : 1) << (at & 7);
        else copyBits(bits, offset + first, out, at, count);
      }
      at += count;
    }
  }
  return out;
}

/** The selected `width`-byte values of each array's buffer; zeros for null runs. */
export function gatherValues(
  selections: readonly Selection[],
  length: number,
  width: number,
  bufferOf: (data: Data) => ArrayBufferView | undefined,
): ArrayBuffer {
  const out = new ArrayBuffer(length * width);
  let at = 0;
  for (const selection of selections) {
    const { buffer, byteOffset, byteLength } = bufferOf(selection.data) ?? new Uint8Array(0);
    // Values move as plain words, so that no bigint is made and a NaN keeps its bits.
    if (width % 4 === 0 && byteOffset % 4 === 0) {
      const words = new Int32Array(buffer, byteOffset, Math.floor(byteLength / 4));
      copyRuns(words, selection.runs, width / 4, new Int32Array(out, at * width));
    } else {
      copyRuns(new Uint8Array(buffer, byteOffset, byteLength), selection.runs, width, new Uint8Array(out, at * width));
    }
    at += countRows([selection]);
  }
  return out;
}

function copyRuns<Words extends Int32Array | Uint8Array>(from: Words, runs: Runs, stride: number, to: Words): void {
  let at = 0;
  for (let run = 0; run < runs.length; run += 2) {
    const count = runs[run + 1] * stride;
    if (runs[run] !== NULL_RUN) {
      const start = runs[run] * stride;
      if (count < SHORT_RUN) for (let index = 0; index < count; index++) to[at + index] = from[start + index];
      else to.set(from.subarray(start, start + count), at);
    }
    at += count;
  }
}

/** Offsets from 0 for the selected rows, and the runs of bytes or items that they span in each array. */
export function gatherOffsets(selections: readonly Selection[], length: number): [Int32Array, Selection[]] {
  const out = new Int32Array(length + 1);
  let at = 1;
  let end = 0;
  const spans = selections.map(({ data, runs }) => {
    const offsets: Int32Array = data.valueOffsets;
    const inner = new Int32Array(runs.length);
    for (let run = 0; run < runs.length; run += 2) {
      const first = runs[run];
      const count = runs[run + 1];
      if (first === NULL_RUN || count === 0) {
        for (let row = 0; row < count; row++) out[at++] = end;
        continue;
      }
      const start = offsets[first];
      for (let row = first + 1; row <= first + count; row++) out[at++] = offsets[row] - start + end;
      inner[run] = start;
      inner[run + 1] = offsets[first + count] - start;
      end += inner[run + 1];
    }
    return { data, runs: inner };
  });
  checkedCount(end);
  return [out, spans];
}
