// The text of a share link's fragment. Links outlive releases: change what a version means only by adding the next.

import type { MarkChoice } from '../../../src/compute/filter/matches/marked.ts';
import type { Sample } from '../../../src/compute/filter/matches/sample.ts';
import type { PathStep } from '../../../src/table/path.ts';
import { type ReadingOptions, readingOf } from '../../../src/table/reading.ts';
import type { VersionId } from '../../../src/table/versions.ts';
import { SAMPLES } from '../../tab/source.ts';
import { type GroupView, ROW_HEIGHTS, type RowHeight } from '../../tab/view/state.ts';
import type { AddedColumn } from '../../worker/protocol.ts';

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
export interface SavedView extends MarkChoice {
  readonly filter?: string;
  readonly search?: string;
  readonly duplicates?: readonly SavedPath[];
  /** A sample of the rows. That word names a link's source. */
  readonly random?: Sample;
  readonly group?: GroupView;
  /** Unset for the rows. */
  readonly section?: 'Group';
  readonly sort?: readonly (SavedPath & { readonly descending?: boolean })[];
  readonly columns?: readonly SavedColumns[];
  readonly height?: RowHeight;
  readonly gallery?: SavedPath;
  readonly top?: number;
  /** In pixels. Where columns have other widths than they had, `first` corrects it. */
  readonly left?: number;
  /** The leftmost column on screen that is not pinned. */
  readonly first?: SavedPath;
  /** The selected cell. */
  readonly row?: number;
  readonly column?: SavedPath;
}

export interface Link {
  readonly source:
    | { readonly kind: 'urls'; readonly urls: readonly string[] }
    | { readonly kind: 'file' | 'sample'; readonly name: string };
  /** Where the source holds several tables, the labels of the choices that lead to this one. */
  readonly tables?: readonly string[];
  readonly version?: VersionId;
  readonly reading?: ReadingOptions;
  readonly added?: readonly AddedColumn[];
  readonly view: SavedView;
  readonly fingerprint: string;
}

/** Its message is a sentence for the user. */
export class LinkError extends Error {}

const LINK_VERSION = 1;
const MAX_CHARS = 1_000_000;
const DAMAGED = 'This link is damaged or cut short. Ask for it again, and copy all of it.';

// These load before the first rows, where a schema library would cost 2 KB.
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
const isStep: Test = (value) =>
  isText(value) || Number.isSafeInteger(value) || shaped({ any: (any) => any === true })(value);
const PATH = { name: isName, steps: optional(listOf(isStep)) };
const LOOKS = { to: optional(isName), width: optional(isCount), pinned: optional(isFlag), hidden: optional(isFlag) };

const isTexts = optional(listOf(isText));
const isTypes = optional((value) => shaped({})(value) && Object.values(value as object).every(isText));
const isReading = shaped({
  encoding: optional(isText),
  json: optional(isText),
  jsonTypes: isTypes,
  skipBadLines: optional(isFlag),
  members: isTexts,
  csv: optional(shaped({ delimiter: optional(isText), nulls: isTexts, types: isTypes })),
});

const isAdded = listOf(shaped({ name: isText, expression: isText, similarTo: optional(isCount) }));

/** Each part of a view is a parameter: text as it is, anything else as JSON. */
const TEXT_PARTS = ['filter', 'search', 'height', 'section', 'marked'];
const VIEW_PARTS: Record<keyof SavedView, Test> = {
  filter: isText,
  search: isText,
  duplicates: listOf(shaped(PATH)),
  random: shaped({ rows: isCount, seed: isCount }),
  marks: (value) => listOf(isCount)(value) && (value as number[]).every((row, i, rows) => i === 0 || row > rows[i - 1]),
  marked: (value) => value === 'only' || value === 'without',
  group: shaped({
    by: listOf(isText),
    measures: listOf(isText),
    isPivoted: optional(isFlag),
    filter: optional(isText),
    sort: optional(listOf(shaped({ name: isText, isDescending: isFlag }))),
  }),
  section: (value) => value === 'Group',
  sort: listOf(shaped({ ...PATH, descending: optional(isFlag) })),
  columns: listOf(shaped({ ...PATH, ...LOOKS })),
  height: (value) => Object.hasOwn(ROW_HEIGHTS, value as string),
  gallery: shaped(PATH),
  top: isCount,
  left: isCount,
  first: shaped(PATH),
  row: isCount,
  column: shaped(PATH),
};

/** Without the `#`. The fingerprint comes last, so that a link that was cut short is noticed. */
export function linkText({ source, tables = [], version, reading, added, view, fingerprint }: Link): string {
  const parts = new URLSearchParams({ v: String(LINK_VERSION) });
  if (source.kind === 'urls') for (const url of source.urls) parts.append('url', url);
  else parts.set(source.kind, source.name);
  for (const table of tables) parts.append('table', table);
  if (version !== undefined) parts.set('version', String(version));
  if (reading) parts.set('reading', JSON.stringify(reading));
  for (const [key, value] of Object.entries({ added, ...view })) {
    if (value !== undefined) parts.set(key, TEXT_PARTS.includes(key) ? String(value) : JSON.stringify(value));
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

/** A snapshot id that no number holds stays text, as a tag does. */
function versionIn(parts: URLSearchParams): VersionId | undefined {
  const text = parts.get('version') ?? undefined;
  if (text === '') throw new LinkError(DAMAGED);
  return isCount(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}

/** Throws a LinkError if `text` is not a whole link. */
export function parseLink(text: string): Link {
  if (text.length > MAX_CHARS) throw new LinkError('This link is longer than the limit of 1,000,000 characters.');
  const parts = new URLSearchParams(text);
  const linkVersion = partOf<number>(parts, 'v', isCount) ?? 0;
  if (linkVersion > LINK_VERSION)
    throw new LinkError('This link was made by a newer Marquetry. Reload the page to update.');
  const fingerprint = parts.get('data') ?? '';
  if (linkVersion !== LINK_VERSION || !/^[0-9a-f]{16}$/.test(fingerprint)) throw new LinkError(DAMAGED);
  const present = Object.entries(VIEW_PARTS).filter(([key]) => parts.has(key));
  const view = Object.fromEntries(present.map(([key, test]) => [key, partOf(parts, key, test)]));
  const reading = partOf<ReadingOptions>(parts, 'reading', isReading);
  return {
    source: sourceIn(parts),
    tables: parts.has('table') ? parts.getAll('table') : undefined,
    version: versionIn(parts),
    reading: reading && readingOf(reading),
    added: partOf<AddedColumn[]>(parts, 'added', isAdded),
    view,
    fingerprint,
  };
}
