import { findGroups } from '../dataset/group.ts';
import { startScan } from '../dataset/scan.ts';
import { withTable } from './input/table.ts';
import { printRows, type RowFormat } from './output/print.ts';
import type { ViewSwitches } from './switches.ts';

interface Switches extends ViewSwitches {
  readonly by?: string[];
  readonly agg?: string[];
  readonly having?: string;
  readonly format?: RowFormat;
}

export async function runGroup(paths: string[], switches: Switches): Promise<void> {
  const { by = [], agg: aggregates = ['count(*)'], having, where: filter, sort, limit, format } = switches;
  const answer = await withTable(paths, switches, (input) => findGroups(input, { by, aggregates, having }, { filter }));
  // The workers have ended by now, and their memory is free for putting the groups in order.
  await printRows(await startScan(await answer(), { sort, limit }), format);
}
