import type { PathCount } from '../../src/variant/tally.ts';

const LEAST_SHARE = 0.25;
/** Each column parses its rows anew, and a file with more keys than this is better explored by its list of paths. */
const MOST_KEYS = 40;

/** The commonest keys of records that are mostly objects: first those in `written`, in its order. */
export function commonKeys({ count, types, fields }: PathCount, written: readonly string[]): string[] {
  const objects = types.object ?? 0;
  if (objects < count / 2) return [];
  const places = new Map(written.map((key, place) => [key, place]));
  const placeOf = (key: string): number => places.get(key) ?? written.length;
  return fields
    .filter((field) => field.count >= objects * LEAST_SHARE)
    .sort((a, b) => b.count - a.count || placeOf(a.name) - placeOf(b.name))
    .slice(0, MOST_KEYS)
    .map(({ name }) => name)
    .sort((a, b) => placeOf(a) - placeOf(b));
}
