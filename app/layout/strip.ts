// Sizes laid end to end, such as the chunks of a row group or the pages of a chunk.

/** From 0 to 1 along the strip. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const sumOf = (sizes: Float64Array): number => sizes.reduce((sum, size) => sum + size, 0);

/** A span for each size, but that those narrower than `least` are joined with such neighbours. */
export function spansOf(sizes: Float64Array, least: number): Span[] {
  const total = sumOf(sizes);
  const spans: Span[] = [];
  let start = 0;
  let end = 0;
  function close(): void {
    if (end > start) spans.push({ start: start / total, end: end / total });
    start = end;
  }
  for (const size of sizes) {
    if (size >= least * total) close();
    end += size;
    if (end - start >= least * total) close();
  }
  close();
  return spans;
}

export function spanAt(sizes: Float64Array, index: number): Span {
  const total = sumOf(sizes) || 1;
  const before = sumOf(sizes.subarray(0, index));
  return { start: before / total, end: (before + sizes[index]) / total };
}

/** Which size lies at `place`, from 0 to 1. Past an end, it is the nearest that is not 0. */
export function indexAt(sizes: Float64Array, place: number): number {
  let left = place * sumOf(sizes);
  let found = 0;
  for (let index = 0; index < sizes.length; index++) {
    if (sizes[index] === 0) continue;
    found = index;
    left -= sizes[index];
    if (left < 0) break;
  }
  return found;
}
