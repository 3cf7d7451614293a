/** Rows or bytes from `start` up to, but not including, `end`. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Joins ranges, given in order of their starts, that are at most `gap` apart. */
export function mergeRanges(ranges: Iterable<Range>, gap = 0): Range[] {
  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of ranges) {
    const last = merged.at(-1);
    if (last && start - last.end <= gap) last.end = Math.max(last.end, end);
    else if (end > start) merged.push({ start, end });
  }
  return merged;
}

/** The first index below `count` that passes `test`, or `count`. All later indexes must pass too. */
export function firstPassing(count: number, test: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** As `firstPassing`, for a test that does I/O. With `slack`, it may stop up to that many indexes before the answer. */
export async function findFirstPassing(
  count: number,
  test: (index: number) => Promise<boolean>,
  slack = 0,
): Promise<number> {
  let [low, high] = [0, count];
  while (high - low > slack) {
    const middle = Math.floor((low + high) / 2);
    if (await test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The index of the first of ordered, separate `ranges` that ends after `position`. */
export const indexFrom = (ranges: readonly Range[], position: number): number =>
  firstPassing(ranges.length, (at) => ranges[at].end > position);

/** The parts of ordered `ranges` that lie within `window`, counted from its start. */
export function rangesWithin(ranges: readonly Range[], window: Range): Range[] {
  const inside: Range[] = [];
  for (let i = indexFrom(ranges, window.start); i < ranges.length; i++) {
    const [start, end] = [Math.max(ranges[i].start, window.start), Math.min(ranges[i].end, window.end)];
    if (start >= window.end) break;
    if (end > start) inside.push({ start: start - window.start, end: end - window.start });
  }
  return inside;
}

/** The ordered `parts` that hold some of `rows`, each with its share counted from its own start, and its index. */
export function* partsWith<Part extends { readonly rows: Range }>(
  parts: readonly Part[],
  rows: readonly Range[],
): Generator<[part: Part, share: Range[], index: number]> {
  let next = 0;
  for (const { start, end } of rows) {
    const first = firstPassing(parts.length, (at) => parts[at].rows.end > start);
    for (next = Math.max(next, first); parts[next]?.rows.start < end; next++) {
      const share = rangesWithin(rows, parts[next].rows);
      if (share.length > 0) yield [parts[next], share, next];
    }
  }
}

export const totalLength = (ranges: readonly Range[]): number =>
  ranges.reduce((sum, { start, end }) => sum + end - start, 0);

export interface RangeGroup<T> {
  start: number;
  end: number;
  members: T[];
}

/** Groups ranges that are at most `gap` apart, as long as a group stays within `most`. Sorts `ranges`. */
export function groupNearby<T extends Range>(ranges: T[], gap: number, most: number): RangeGroup<T>[] {
  const groups: RangeGroup<T>[] = [];
  for (const range of ranges.sort((a, b) => a.start - b.start)) {
    const last = groups.at(-1);
    if (last && range.start - last.end <= gap && range.end <= Math.max(last.end, last.start + most)) {
      last.end = Math.max(last.end, range.end);
      last.members.push(range);
    } else {
      groups.push({ start: range.start, end: range.end, members: [range] });
    }
  }
  return groups;
}

/** Returns the function from an index among the positions that `ranges` cover to that position, or NaN past them. */
export function positionFinder(ranges: readonly Range[]): (nth: number) => number {
  let total = 0;
  const totals = ranges.map(({ start, end }) => {
    total += end - start;
    return total;
  });
  return (nth) => {
    const index = firstPassing(ranges.length, (i) => totals[i] > nth);
    return ranges[index]?.end - (totals[index] - nth);
  };
}
