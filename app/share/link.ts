// The text of a share link's fragment. Links outlive releases: change what a version means only by adding the next.

import type { PathStep } from '../../src/table/path.ts';
import { SAMPLES } from '../file/source.ts';
import { ROW_HEIGHTS, type RowHeight } from '../view/state.ts';

/** A column's name. Where names repeat, all but the first add how many came before. */
export type ColumnName = string | readonly [name: string, earlier: number];

export interface SavedPath {
  readonly name: ColumnName;
  readonly steps?: readonly PathStep[];
}

export interface SavedColumns extends SavedPath {
  /** Makes this a run of neighbours in the file that all look the same. */
  readonly to?: ColumnName;
  readonly width?: number;
  readonly pinned?: boolean;
  readonly hidden?: boolean;
}

/** A view in terms that hold for other data too: columns by name, and rows by their number in the file. */
export interface SavedView {
  readonly filter?: string;
  readonly search?: string;
  readonly sort?: readonly (SavedPath & { readonly descending?: boolean })[];
  readonly columns?: readonly SavedColumns[];
  readonly height?: RowHeight;
  readonly top?: number;
  readonly left?: number;
  /** The selected cell. */
  readonly row?: number;
  readonly column?: SavedPath;
}

export interface Link {
  readonly source:
    | { readonly kind: 'urls'; readonly urls: readonly string[] }
    | { readonly kind: 'file' | 'sample'; readonly name: string };
  readonly version?: number;
  readonly view: SavedView;
  readonly fingerprint: string;
}

/** Its message is a sentence for the user. */
export class LinkError extends Error {}

const LINK_VERSION = 1;
const MOST_CHARS = 1_000_000;
const DAMAGED = 'This link is damaged or cut short. Ask for it again, and copy all of it.';

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === 'string';
const isFlag: Test = (value) => typeof value === 'boolean';
const isCount: Test = (value) => Number.isSafeInteger(value) && (value as number) >= 0;
const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const shaped =
  (tests: Record<string, Test>): Test =>
  (value) =>
    typeof value === 'object' &&
    value !== null &&
    Object.entries(tests).every(([key, test]) => test(Reflect.get(value, key)));

const isName: Test = (value) => isText(value) || (Array.isArray(value) && isText(value[0]) && isCount(value[1]));
const isStep: Test = (value) => isText(value) || isCount(value) || shaped({ any: (any) => any === true })(value);
const PATH = { name: isName, steps: optional(listOf(isStep)) };
const LOOKS = { to: optional(isName), width: optional(isCount), pinned: optional(isFlag), hidden: optional(isFlag) };

/** Each part of a view is a parameter: text as it is, anything else as JSON. */
const TEXT_PARTS = ['filter', 'search', 'height'];
const VIEW_PARTS: Record<keyof SavedView, Test> = {
  filter: isText,
  search: isText,
  sort: listOf(shaped({ ...PATH, descending: optional(isFlag) })),
  columns: listOf(shaped({ ...PATH, ...LOOKS })),
  height: (value) => Object.hasOwn(ROW_HEIGHTS, value as string),
  top: isCount,
  left: isCount,
  row: isCount,
  column: shaped(PATH),
};

/** Without the `#`. The fingerprint comes last, so that a link that was cut short is noticed. */
export function linkText({ source, version, view, fingerprint }: Link): string {
  const parts = new URLSearchParams({ v: String(LINK_VERSION) });
  if (source.kind === 'urls') for (const url of source.urls) parts.append('url', url);
  else parts.set(source.kind, source.name);
  if (version !== undefined) parts.set('version', String(version));
  for (const [key, value] of Object.entries(view)) {
    if (value !== undefined) parts.set(key, TEXT_PARTS.includes(key) ? value : JSON.stringify(value));
  }
  parts.set('data', fingerprint);
  return parts.toString();
}

function partOf<T>(parts: URLSearchParams, key: string, test: Test): T | undefined {
  const text = parts.get(key);
  if (text === null) return undefined;
  try {
    const value = TEXT_PARTS.includes(key) ? text : JSON.parse(text);
    if (test(value)) return value;
  } catch {
    // Reported below, like any other wrong value.
  }
  throw new LinkError(DAMAGED);
}

function sourceIn(parts: URLSearchParams): Link['source'] {
  const [urls, file] = [parts.getAll('url'), parts.get('file')];
  if (urls.length > 0) return { kind: 'urls', urls };
  if (file) return { kind: 'file', name: file };
  const sample = SAMPLES.find(({ name }) => name === parts.get('sample'));
  if (sample) return { kind: 'sample', name: sample.name };
  throw new LinkError(DAMAGED);
}

/** Throws a LinkError if `text` is not a whole link. */
export function parseLink(text: string): Link {
  if (text.length > MOST_CHARS) throw new LinkError('This link is longer than the limit of 1,000,000 characters.');
  const parts = new URLSearchParams(text);
  const linkVersion = partOf<number>(parts, 'v', isCount) ?? 0;
  if (linkVersion > LINK_VERSION)
    throw new LinkError('This link was made by a newer Marquetry. Reload the page to update.');
  const fingerprint = parts.get('data') ?? '';
  if (linkVersion !== LINK_VERSION || !/^[0-9a-f]{16}$/.test(fingerprint)) throw new LinkError(DAMAGED);
  const present = Object.entries(VIEW_PARTS).filter(([key]) => parts.has(key));
  const view = Object.fromEntries(present.map(([key, test]) => [key, partOf(parts, key, test)]));
  return { source: sourceIn(parts), version: partOf(parts, 'version', isCount), view, fingerprint };
}
