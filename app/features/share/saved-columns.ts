// Columns by name, so that a view still fits when columns have been added, dropped or moved.

import type { Field } from 'apache-arrow';
import { leadsSomewhere } from '../../../src/paths/field.ts';
import { type ColumnPath, wholeColumn } from '../../../src/table/path.ts';
import { type ViewColumn, viewColumn } from '../../tab/view/state.ts';
import type { ColumnName, SavedColumns, SavedPath } from './link.ts';

const MIN_WIDTH = 24;
const MAX_WIDTH = 4000;

const keyOf = (name: ColumnName): string => (typeof name === 'string' ? `0 ${name}` : `${name[1]} ${name[0]}`);

export class ColumnNames {
  /** The columns that were asked for and are not in the file. */
  readonly missing = new Set<string>();
  readonly #fields: readonly Field[];
  readonly #names: ColumnName[];
  readonly #positions: Map<string, number>;

  constructor(fields: readonly Field[]) {
    const seen = new Map<string, number>();
    this.#fields = fields;
    this.#names = fields.map(({ name }) => {
      const earlier = seen.get(name) ?? 0;
      seen.set(name, earlier + 1);
      return earlier === 0 ? name : [name, earlier];
    });
    this.#positions = new Map(this.#names.map((name, position) => [keyOf(name), position]));
  }

  save({ column, steps }: ColumnPath): SavedPath {
    return steps.length > 0 ? { name: this.#names[column], steps } : { name: this.#names[column] };
  }

  find({ name, steps = [] }: SavedPath): ColumnPath | undefined {
    const path = { column: this.#positions.get(keyOf(name)) ?? -1, steps };
    if (leadsSomewhere(this.#fields, path)) return path;
    this.missing.add([[name].flat()[0], ...steps.filter((step) => typeof step === 'string')].join('.'));
    return undefined;
  }

  /** Undefined if they are as a file starts: all its columns, in its order. */
  saveColumns(columns: readonly ViewColumn[]): SavedColumns[] | undefined {
    const looksOf = ({ width, pinned, hidden }: ViewColumn): Partial<SavedColumns> => ({
      ...(width !== undefined && { width: Math.round(width) }),
      ...(pinned && { pinned }),
      ...(hidden && { hidden }),
    });
    const continues = (before: ViewColumn, next: ViewColumn): boolean =>
      before.source.steps.length + next.source.steps.length === 0 &&
      next.source.column === before.source.column + 1 &&
      JSON.stringify(looksOf(before)) === JSON.stringify(looksOf(next));

    const runs: SavedColumns[] = [];
    for (const [at, column] of columns.entries()) {
      const run = at > 0 && continues(columns[at - 1], column) ? runs.pop() : undefined;
      runs.push(
        run ? { ...run, to: this.#names[column.source.column] } : { ...this.save(column.source), ...looksOf(column) },
      );
    }
    const isPlain = runs.length === 0 || (runs.length === 1 && Object.keys(looksOf(columns[0])).length === 0);
    return isPlain ? undefined : runs;
  }

  /** The file's other columns follow those that were saved. */
  findColumns(runs: readonly SavedColumns[]): ViewColumn[] {
    const found = new Map<string, ViewColumn>();
    function add(source: ColumnPath, { width, pinned, hidden }: Partial<SavedColumns> = {}): void {
      const column = viewColumn(source);
      const sensible = width === undefined ? undefined : Math.min(Math.max(width, MIN_WIDTH), MAX_WIDTH);
      if (!found.has(column.id)) found.set(column.id, { ...column, width: sensible, pinned, hidden });
    }
    for (const run of runs) {
      const [first, last] = [this.find(run), run.to === undefined ? undefined : this.find({ name: run.to })];
      if (first) add(first, run);
      if (first && last)
        for (let column = first.column + 1; column < last.column; column++) add(wholeColumn(column), run);
      if (last) add(last, run);
    }
    for (const column of this.#fields.keys()) add(wholeColumn(column));
    return [...found.values()];
  }
}
