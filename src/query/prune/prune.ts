import { breathe } from '../../io/breathe.ts';
import { type Range, totalLength } from '../../io/ranges.ts';
import type { Table } from '../../table/table.ts';
import { PRUNE_METHODS, type PruneMethod, type Zone } from '../../table/zones.ts';
import { type Plan, probesOf } from '../plan.ts';
import type { QueryReport, Skipped } from './report.ts';
import { intersect, subtract, touches, union } from './row-ranges.ts';
import type { Witness } from './witness.ts';

export interface Pruned {
  /** The rows that no index could rule out. */
  readonly rows: readonly Range[];
  readonly skipped: QueryReport['skipped'];
}

/** The rows that each witness still allows. It is kept between methods, since each may rule out one side of an `or`. */
type Allowed = Map<Witness, readonly Range[]>;

/** Tries each method in order of cost, on the rows that the cheaper ones have left. */
export async function prune(table: Table, plan: Plan, window: Range, signal?: AbortSignal): Promise<Pruned> {
  const witnesses = probesOf(plan).flatMap((probe) => probe.witnesses ?? []);
  const allowed: Allowed = new Map(witnesses.map((witness) => [witness, [window]]));
  const skipped: Partial<Record<PruneMethod, Skipped>> = {};
  let rows = possibleRows(plan, allowed, [window]);
  for (const method of PRUNE_METHODS) {
    const before = rows;
    const seen: Zone[][] = [];
    for (const group of byLeaf(witnesses.filter((witness) => witness.isWorthAsking(method)))) {
      const open = intersect(rows, union(group.flatMap((witness) => allowed.get(witness) ?? [])));
      if (open.length === 0) continue;
      await breathe(signal);
      const sought = group.flatMap((witness) => witness.sought);
      const zones = (await table.zones?.({ method, leaf: group[0].leaf, rows: open, sought, signal })) ?? [];
      for (const witness of group) {
        const ruledOut = zones.filter((zone) => !witness.mayPass(zone)).map((zone) => zone.rows);
        allowed.set(witness, subtract(allowed.get(witness) ?? [], union(ruledOut)));
      }
      seen.push(zones.map(({ unit, rows: span }) => ({ unit, rows: span })));
      rows = possibleRows(plan, allowed, rows);
    }
    if (totalLength(rows) < totalLength(before)) skipped[method] = tally(seen.flat(), window, before, rows);
  }
  return { rows, skipped };
}

function byLeaf(witnesses: readonly Witness[]): Witness[][] {
  const groups = new Map<string, Witness[]>();
  for (const witness of witnesses) {
    const key = witness.leaf.join();
    if (!groups.get(key)?.push(witness)) groups.set(key, [witness]);
  }
  return [...groups.values()];
}

function possibleRows(plan: Plan, allowed: Allowed, rows: readonly Range[]): readonly Range[] {
  switch (plan.kind) {
    case 'and':
      return plan.terms.reduce((left, term) => possibleRows(term, allowed, left), rows);
    case 'or':
      return union(plan.terms.flatMap((term) => possibleRows(term, allowed, rows)));
    case 'probe':
      return plan.witnesses ? intersect(rows, union(plan.witnesses.flatMap((one) => allowed.get(one) ?? []))) : rows;
  }
}

/** A zone that several windows share counts in the one where it starts. */
function tally(zones: readonly Zone[], window: Range, before: readonly Range[], after: readonly Range[]): Skipped {
  const gone = zones.filter(({ rows }) => rows.start >= window.start && touches(before, rows) && !touches(after, rows));
  const startsOf = (unit: Zone['unit']): number[] =>
    gone.flatMap((zone) => (zone.unit === unit ? zone.rows.start : []));
  return {
    files: new Set(startsOf('file')).size,
    rowGroups: new Set(startsOf('row group')).size,
    pages: startsOf('page').length,
    rows: totalLength(before) - totalLength(after),
  };
}
