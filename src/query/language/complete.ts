import { DataType, type Field } from 'apache-arrow';
import { valuesType } from '../../paths/field.ts';
import type { ColumnPath } from '../../table/path.ts';
import { typeLabel } from '../../values/type-label.ts';
import { isVariant } from '../../variant/field.ts';
import { FUNCTIONS } from './syntax.ts';
import { type Token, tokenize } from './tokens.ts';
import { filterPathText } from './value-filter.ts';

export interface Suggestion {
  readonly text: string;
  /** A path's type, or `function`. */
  readonly detail: string;
}

/** A suggestion replaces the filter from `start` up to `end`. */
export interface Completion {
  readonly start: number;
  readonly end: number;
  readonly suggestions: readonly Suggestion[];
}

const MOST_SUGGESTIONS = 50;

/** Returns the function that completes the path at a cursor. `variantPaths` are those that the data is known to have. */
export function completer(
  fields: readonly Field[],
  variantPaths: readonly ColumnPath[] = [],
): (filter: string, cursor: number) => Completion {
  const candidates = [
    ...fields.flatMap((field, column) => pathsFrom(field, { column, steps: [] })),
    ...variantPaths.map((path) => ({ path, detail: 'variant' })),
  ]
    .sort((a, b) => a.path.steps.length - b.path.steps.length)
    .map(({ path, detail }) => ({ text: filterPathText(fields, path), detail }))
    .concat(FUNCTIONS.map((name) => ({ text: `${name}(`, detail: 'function' })));

  return (filter, cursor) => {
    const span = pathAt(filter, cursor);
    if (!span) return { start: cursor, end: cursor, suggestions: [] };
    const typed = filter.slice(span.start, cursor);
    const wanted = comparable(typed);
    const found = candidates.filter(({ text }) => comparable(text).includes(wanted));
    const isLater = ({ text }: Suggestion): number => +!comparable(text).startsWith(wanted);
    const suggestions = found.sort((a, b) => isLater(a) - isLater(b)).slice(0, MOST_SUGGESTIONS);
    // An index that was typed stays, in place of `[*]`.
    const indexed = (text: string, indexes: string[]): string =>
      text.replace(/\[\*\]/g, (any) => indexes.shift() ?? any);
    return {
      ...span,
      suggestions: suggestions.map((one) => ({
        ...one,
        text: indexed(one.text, [...(typed.match(/\[[\d*]+\]/g) ?? [])]),
      })),
    };
  };
}

const comparable = (text: string): string =>
  text
    .toLowerCase()
    .replaceAll('"', '')
    .replace(/\[\d+\]/g, '[*]');

function pathsFrom(field: Field, path: ColumnPath): { path: ColumnPath; detail: string }[] {
  const type = valuesType(field);
  const own = { path, detail: typeLabel(field) };
  if (isVariant(field) || DataType.isUnion(type) || !type.children) return [own];
  const children = DataType.isMap(type) ? type.children[0].type.children.slice(1) : type.children;
  const below = children.flatMap((child: Field) =>
    pathsFrom(child, { ...path, steps: [...path.steps, DataType.isStruct(type) ? child.name : { any: true }] }),
  );
  return [own, ...below];
}

/** The path that the cursor is in or at the end of; undefined where no path can stand. */
function pathAt(filter: string, cursor: number): { start: number; end: number } | undefined {
  const tokens = tokenize(filter);
  const isInPath = ({ kind, text, at }: Token): boolean =>
    kind === 'symbol' ? '.[]*#'.includes(text) : kind !== 'unclosed' || filter[at] === '"';
  const before = tokens.filter(({ at }) => at < cursor);
  const current = before.at(-1);
  let start = current && current.end >= cursor && isInPath(current) ? current.end : cursor;
  for (let last = before.at(-1); last?.end === start && isInPath(last); last = before.at(-1)) {
    start = last.at;
    before.pop();
  }
  const previous = before.at(-1);
  const canStand = !previous || (previous.kind !== 'string' && /^(and|or|not|\()$/i.test(previous.text));
  if (!canStand || previous?.kind === 'unclosed' || /^['\d]/.test(filter.slice(start, cursor))) return undefined;
  const isInName = current?.kind === 'word' || current?.kind === 'name';
  return { start, end: isInName ? Math.max(cursor, current.end) : cursor };
}
