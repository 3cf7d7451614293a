// The lines of the column list: the file's columns, and below those that are open, their paths.

import type { Field } from 'apache-arrow';
import { isVariant } from '../../../src/arrow/variant-field.ts';
import { isRecordColumn, nameText } from '../../../src/paths/text.ts';
import { type ColumnPath, hasAnyStep, idOf } from '../../../src/table/path.ts';
import type { PathSummaries, PathSummary } from '../../tab/paths/summaries.ts';
import { fieldOf, type ViewColumn } from '../../tab/view/state.ts';
import { hasPaths, type PathBranch, pathBranches, schemaBranches } from './branches.ts';
import { findByName } from './find.ts';

interface Placed {
  /** It stays the same while the file is open. */
  readonly key: string;
  readonly depth: number;
  /** Undefined if nothing lies below. */
  readonly isOpen?: boolean;
}

export interface ColumnLine extends Placed {
  readonly kind: 'column';
  readonly column: ViewColumn;
  readonly field: Field;
}

export interface PathLine extends Placed, Partial<Omit<PathBranch, 'name'>> {
  readonly kind: 'path';
  readonly name: string;
  /** From the column's name down. */
  readonly text: string;
  /** The Variant that `count` is of. */
  readonly variant?: ColumnPath;
  /** Outside a Variant, where there is no `count`. */
  readonly field?: Field;
}

/** Says what the paths of a Variant were found in. */
export interface SummaryLine extends Placed {
  readonly kind: 'summary';
  readonly variant: ColumnPath;
  readonly summary: PathSummary | undefined;
}

export type Line = ColumnLine | PathLine | SummaryLine;

export interface OutlineInput {
  readonly fields: readonly Field[];
  readonly columns: readonly ViewColumn[];
  readonly summaries: PathSummaries;
  /** The lines that the user has opened or closed, by key. */
  readonly chosen: ReadonlyMap<string, boolean>;
}

/** A path with more than this many below it starts closed. */
const MAX_UNFOLDED = 12;

const stepText = (name: string, isWild: boolean): string => (isWild ? name.replace(/^\*/, '.*') : `.${nameText(name)}`);

/** The line that others are added below. */
type Parent = Pick<PathLine, 'text' | 'key' | 'depth'>;

function linesOf({ fields, columns, summaries, chosen }: OutlineInput, opensAll: boolean): Line[] {
  const lines: Line[] = [];
  const opens = (key: string, byDefault: boolean): boolean => opensAll || (chosen.get(key) ?? byDefault);

  function addStatistics(variant: ColumnPath, counted: Parameters<typeof pathBranches>[0], above: Parent): void {
    for (const branch of pathBranches(counted, isRecordColumn(fields, variant.column))) {
      const step = stepText(branch.name, branch.holders !== undefined);
      const text = above.text ? above.text + step : step.replace(/^\./, '');
      const line = { ...branch, kind: 'path', key: above.key + step, text, depth: above.depth + 1, variant } as const;
      const below = branch.count.fields.length + Number(!!branch.count.items) + Number(!!branch.count.others);
      const isOpen = below > 0 ? opens(line.key, below <= MAX_UNFOLDED) : undefined;
      lines.push({ ...line, isOpen });
      if (isOpen) addStatistics(variant, branch, line);
    }
  }

  function addBelow(path: ColumnPath, field: Field, above: Parent): void {
    const depth = above.depth + 1;
    if (isVariant(field)) {
      const summary = summaries[idOf(path)];
      lines.push({ kind: 'summary', key: `${above.key}?`, depth, variant: path, summary });
      if (!summary?.statistics) return;
      const { root, rows } = summary.statistics;
      addStatistics(
        path,
        { path, count: root, whole: { count: rows, noun: hasAnyStep(path) ? 'item' : 'row' } },
        above,
      );
    }
    for (const branch of schemaBranches(path, field)) {
      const step = stepText(branch.name, typeof branch.path.steps.at(-1) === 'object');
      const line = { ...branch, kind: 'path', key: above.key + step, text: above.text + step, depth } as const;
      const below = isVariant(branch.field) ? Infinity : branch.field.type.children?.length;
      const isOpen = hasPaths(branch.field) ? opens(line.key, below <= MAX_UNFOLDED) : undefined;
      lines.push({ ...line, isOpen });
      if (isOpen) addBelow(branch.path, branch.field, line);
    }
  }

  const firstVariant = fields.findIndex(isVariant);
  for (const column of columns.filter(({ source }) => source.steps.length === 0)) {
    const { id: key, source } = column;
    const field = fieldOf(fields, source);
    const isOpen = hasPaths(field) ? opens(key, source.column === firstVariant) : undefined;
    lines.push({ kind: 'column', key, depth: 0, isOpen, column, field });
    const text = isRecordColumn(fields, source.column) ? '' : nameText(field.name);
    if (isOpen) addBelow(source, field, { text, key, depth: 0 });
  }
  return lines;
}

/** Every column of the grid has a line. That of a path stands in the outline, or failing that at the end. */
function withStrayColumns(lines: Line[], { fields, columns }: OutlineInput): Line[] {
  const strays = new Map(columns.flatMap((one) => (one.source.steps.length > 0 ? [[one.id, one]] : [])));
  for (const line of strays.size > 0 ? lines : []) {
    if (line.kind === 'path' && line.path) strays.delete(idOf(line.path));
  }
  const lineOf = (column: ViewColumn): Line => ({
    kind: 'column',
    key: column.id,
    depth: 0,
    column,
    field: fieldOf(fields, column.source),
  });
  return [...lines, ...Array.from(strays.values(), lineOf)];
}

export const outlineOf = (input: OutlineInput): Line[] => withStrayColumns(linesOf(input, false), input);

/** Every column and known path, unindented and under its whole name, to be searched. */
export function searchableLines(input: OutlineInput): (ColumnLine | PathLine)[] {
  return withStrayColumns(linesOf(input, true), input).flatMap((line) =>
    line.kind === 'summary' ? [] : { ...line, depth: 0, isOpen: undefined, ...('text' in line && { name: line.text }) },
  );
}

export const findLines = (lines: readonly (ColumnLine | PathLine)[], query: string): readonly Line[] =>
  findByName(lines, (line) => (line.kind === 'column' ? line.field.name : line.text), query);
