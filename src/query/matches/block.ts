import type { Mask } from '../evaluate/tester.ts';

const BLOCK_ROWS = 65_536;

/** The matches among at most BLOCK_ROWS rows, in whichever form is smaller. Plain data; `words` can be transferred. */
export interface MatchBlock {
  readonly start: number;
  readonly end: number;
  /** At least 1. */
  readonly count: number;
  /** A run is one word: its first row in the low half and its last in the high, both counted from `start`. */
  readonly form: 'runs' | 'bitmap';
  readonly words: Uint32Array<ArrayBuffer>;
}

/** The rows from `start` on that `mask` marks. */
export function blocksOf(mask: Mask, start: number): MatchBlock[] {
  const blocks: MatchBlock[] = [];
  for (let first = mask.indexOf(1); first >= 0; first = mask.indexOf(1, first + BLOCK_ROWS)) {
    const part = mask.subarray(first, first + BLOCK_ROWS);
    const marks = part.subarray(0, part.lastIndexOf(1) + 1);
    blocks.push({ start: start + first, end: start + first + marks.length, ...(runsOf(marks) ?? bitmapOf(marks)) });
  }
  return blocks;
}

type Contents = Omit<MatchBlock, 'start' | 'end'>;

/** Undefined if a bitmap would be smaller. */
function runsOf(marks: Mask): Contents | undefined {
  const runs: number[] = [];
  let count = 0;
  for (let first = 0; first >= 0; ) {
    if (32 * runs.length > marks.length) return undefined;
    const gap = marks.indexOf(0, first);
    const end = gap < 0 ? marks.length : gap;
    runs.push(first | ((end - 1) << 16));
    count += end - first;
    first = marks.indexOf(1, end);
  }
  return { form: 'runs', count, words: Uint32Array.from(runs) };
}

function bitmapOf(marks: Mask): Contents {
  const words = new Uint32Array(Math.ceil(marks.length / 32));
  for (let row = 0; row < marks.length; row++) words[row >>> 5] |= marks[row] << row;
  return { form: 'bitmap', count: words.reduce((sum, word) => sum + bitCount(word), 0), words };
}

function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** How many of the block's matches lie before `row`, which is within the block. */
export function rankIn({ start, form, words }: MatchBlock, row: number): number {
  const offset = row - start;
  let rank = 0;
  if (form === 'runs') {
    for (const run of words) rank += Math.max(0, Math.min(offset, (run >>> 16) + 1) - (run & 0xffff));
    return rank;
  }
  for (let i = 0; i < offset >>> 5; i++) rank += bitCount(words[i]);
  return rank + bitCount(words[offset >>> 5] & ~(-1 << offset));
}

/** Writes the rows of the block's matches into `out`, after leaving out `skip` of them. Returns how many it wrote. */
export function writeRows({ start, form, words }: MatchBlock, skip: number, out: Float64Array): number {
  let written = 0;
  for (let i = 0; i < words.length && written < out.length; i++) {
    const word = words[i];
    const count = form === 'runs' ? (word >>> 16) + 1 - (word & 0xffff) : bitCount(word);
    if (skip >= count) skip -= count;
    else if (form === 'runs') {
      for (; skip < count && written < out.length; skip++) out[written++] = start + (word & 0xffff) + skip;
      skip = 0;
    } else {
      for (let bits = word | 0; bits !== 0 && written < out.length; bits &= bits - 1) {
        if (skip > 0) skip--;
        else out[written++] = start + 32 * i + 31 - Math.clz32(bits & -bits);
      }
    }
  }
  return written;
}
