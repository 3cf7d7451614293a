import type { PathCount } from '../../src/variant/tally.ts';

/** Rounding never makes a part read as none or as all. */
export function percentText(part: number, whole: number): string {
  if (part === 0 || part === whole) return part === 0 ? '0%' : '100%';
  const percent = Math.round((100 * part) / whole);
  return percent === 0 ? '<1%' : percent === 100 ? '>99%' : `${percent}%`;
}

/** The commonest first. */
export const typeMix = ({ types }: PathCount): [type: string, count: number][] =>
  Object.entries(types).sort(([, a], [, b]) => b - a);

export const isPartlyShredded = ({ shredded, count }: PathCount): boolean => shredded > 0 && shredded < count;

/** How many shares are spelt out below a path. A single type needs none, and nor does all or no shredding. */
export function shareCount(count: PathCount): number {
  const types = Object.keys(count.types).length;
  return (types > 1 ? types : 0) + Number(isPartlyShredded(count));
}
