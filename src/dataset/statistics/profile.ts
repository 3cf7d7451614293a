import type { Schema } from 'apache-arrow';
import { bindPath } from '../../compute/language/bind-path.ts';
import { FilterError } from '../../compute/language/filter-error.ts';
import { parsePath } from '../../compute/language/parse-terms.ts';
import { TokenStream } from '../../compute/language/token-stream.ts';
import type { ColumnProfile } from '../../compute/stats/profile.ts';
import { type CountedTable, matchesOf } from '../../parallel/counted-table.ts';
import { pathsPerPass, profileOnPool } from '../../parallel/profile.ts';
import { pathText } from '../../paths/text.ts';
import { type ColumnPath, wholeColumn } from '../../table/path.ts';
import { pathsFrom } from './paths.ts';
import type { StatsOptions } from './types.ts';

export interface Line {
  readonly name: string;
  /** Whether it is a path into the last column before it. */
  readonly isNested: boolean;
  readonly profile: ColumnProfile;
}

export interface Profiled {
  /** How many passed the filter. */
  readonly rows: number;
  readonly lines: readonly Line[];
}

/** A column's own name comes before a path that is spelled the same. */
async function pathNamed(schema: Schema, text: string): Promise<ColumnPath> {
  const column = schema.fields.findIndex(({ name }) => name === text);
  if (column >= 0) return wholeColumn(column);
  return FilterError.about(`\`${text}\``, () => {
    const tokens = new TokenStream(text);
    const { column, steps } = bindPath(schema, parsePath(tokens));
    if (tokens.peek().kind !== 'end') tokens.fail('the end of the name');
    return { column, steps };
  });
}

export async function profileTable(
  input: CountedTable,
  { filter, columns, signal }: StatsOptions,
  maxBins?: number,
): Promise<Profiled> {
  const { table, pooled } = input;
  const { fields } = table.schema;
  const roots = columns
    ? await Promise.all(columns.map((text) => pathNamed(table.schema, text)))
    : fields.map((_, column) => wholeColumn(column));
  // The matches are found once, though a wide file is read in several passes.
  const rows = { ...input.rows, matches: await matchesOf(input, filter, signal) };
  const paths: ColumnPath[] = [];
  for (const root of roots) paths.push(...(await pathsFrom(table, root)));
  const lines: Line[] = [];
  const isRoot = new Set(roots);
  while (lines.length < paths.length) {
    const pass = paths.slice(lines.length, lines.length + pathsPerPass(pooled, table.numRows));
    const profiles = await profileOnPool(pooled, rows, { paths: pass }, { maxBins, signal });
    for (const [i, path] of pass.entries()) {
      const name = path.steps.length > 0 ? pathText(fields, path) : fields[path.column].name;
      lines.push({ name, isNested: !isRoot.has(path), profile: profiles[i] });
    }
  }
  return { rows: rows.matches?.count ?? table.numRows, lines };
}
