import { parseArgs } from 'node:util';
import { openTable } from '../dataset/open.ts';
import { located } from '../errors.ts';
import { pathText } from '../paths/text.ts';
import { type ProfileOptions, profileTable } from '../stats/scan.ts';
import type { Table } from '../table/table.ts';
import { inputAt } from './input.ts';
import { statsJson } from './stats-json.ts';
import { pathsIn } from './stats-paths.ts';
import { type Line, statsTable } from './stats-table.ts';
import { UsageError } from './usage.ts';

/** `marquetry stats PATH [--where SQL] [--json]` */
export async function runStats(args: string[]): Promise<void> {
  const options = { where: { type: 'string' }, json: { type: 'boolean' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.length !== 1) throw new UsageError('stats takes one PATH.');
  const table = await openTable(await inputAt(positionals[0]));
  try {
    await table.counter?.count({});
    const { rows, read } = await selectRows(table, values.where);
    const paths = await pathsIn(table);
    const lines: Line[] = [];
    for await (const profile of profileTable(table, paths, { read, maxBins: values.json ? undefined : 12 })) {
      const path = paths[lines.length];
      const isNested = path.steps.length > 0;
      const name = isNested ? pathText(table.schema.fields, path) : table.schema.fields[path.column].name;
      lines.push({ name, isNested, profile });
    }
    console.log(values.json ? statsJson(rows, lines) : statsTable(rows, table.numRows, lines));
  } catch (error) {
    throw located(error, table.name);
  }
}

/** The matches are found once, though a wide file is read in several passes. */
async function selectRows(table: Table, filter = ''): Promise<{ rows: number; read?: ProfileOptions['read'] }> {
  if (!filter.trim()) return { rows: table.numRows };
  const [{ findMatches }, { MatchSet }, { readMatches }] = await Promise.all([
    import('../query/matches/find.ts'),
    import('../query/matches/match-set.ts'),
    import('../query/read.ts'),
  ]);
  const matches = new MatchSet();
  for await (const { blocks } of findMatches(table, { filter }, {})) matches.add(blocks);
  return { rows: matches.count, read: (request) => readMatches(table, matches, request) };
}
