import type { LayoutSummary } from '../../../src/table/layout.ts';

export const capitalized = (text: string): string => text[0].toUpperCase() + text.slice(1);

export const pluralOf = (noun: string): string => noun + (noun.endsWith('ch') ? 'es' : 's');

/** Such as "Row group 3". A label that is not a number speaks for itself. */
export function groupName({ groups, groupNoun }: LayoutSummary, group: number): string {
  const { label } = groups[group];
  return /^\d+$/.test(label) ? `${capitalized(groupNoun)} ${label}` : label;
}

/** The most characters that half of the tab has room for. */
const LONG_NAME = 28;

/** The class of a list with these names. One that has long names takes the tab's whole width. */
export const widthClass = (names: readonly string[]): string | undefined =>
  names.some(({ length }) => length > LONG_NAME) ? 'long-names' : undefined;
