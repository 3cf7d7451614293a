import { useView } from './store.ts';

/** Keeps, of the rows that match the filter, those that also match `predicate`. */
export function narrowFilter(predicate: string): void {
  // `or` binds more loosely than `and`. Brackets around the word in a string do no harm.
  const tight = (text: string): string => (/\bor\b/i.test(text) ? `(${text})` : text);
  useView.setState(({ filter }) => ({ filter: filter ? `${tight(filter)} and ${tight(predicate)}` : predicate }));
}
