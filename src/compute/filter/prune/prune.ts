import { yieldToEventLoop } from '../../../io/event-loop.ts';
import { groupBy } from '../../../io/group-by.ts';
import { type Range, totalLength } from '../../../io/ranges.ts';
import type { Table } from '../../../table/table.ts';
import { PRUNE_METHODS, type PruneMethod, type Zone } from '../../../table/zone-maps.ts';
import { type Pruning, predicatesIn } from './plan.ts';
import type { PruningPredicate } from './pruning-predicate.ts';
import type { QueryReport, Skipped } from './report.ts';
import { intersect, subtract, touches, union } from './row-ranges.ts';

export interface Pruned {
  /** The rows that no index could rule out. */
  readonly rows: readonly Range[];
  readonly skipped: QueryReport['skipped'];
}

/** The rows that each pruning predicate still allows. It is kept between methods, since each may rule out one side of an `or`. */
type Allowed = Map<PruningPredicate, readonly Range[]>;

/** Tries each method in order of cost, on the rows that the cheaper ones have left. */
export async function prune(table: Table, plan: Pruning, window: Range, signal?: AbortSignal): Promise<Pruned> {
  const pruners = predicatesIn(plan);
  const allowed: Allowed = new Map(pruners.map((pruner) => [pruner, [window]]));
  const skipped: Partial<Record<PruneMethod, Skipped>> = {};
  let rows = possibleRows(plan, allowed, [window]);
  for (const method of PRUNE_METHODS) {
    const before = rows;
    const seen: Zone[][] = [];
    const asking = pruners.filter((pruner) => pruner.isWorthAsking(method));
    for (const group of groupBy(asking, ({ leaf }) => leaf.join()).values()) {
      const open = intersect(rows, union(group.flatMap((pruner) => allowed.get(pruner) ?? [])));
      if (open.length === 0) continue;
      await yieldToEventLoop(signal);
      const sought = group.flatMap((pruner) => pruner.sought);
      const zones = (await table.zoneMaps?.({ method, leaf: group[0].leaf, rows: open, sought, signal })) ?? [];
      for (const pruner of group) {
        const ruledOut = zones.filter((zone) => !pruner.mayPass(zone)).map((zone) => zone.rows);
        allowed.set(pruner, subtract(allowed.get(pruner) ?? [], union(ruledOut)));
      }
      seen.push(zones.map(({ unit, rows: span }) => ({ unit, rows: span })));
      rows = possibleRows(plan, allowed, rows);
    }
    if (totalLength(rows) < totalLength(before)) skipped[method] = countSkipped(seen.flat(), window, before, rows);
  }
  return { rows, skipped };
}

function possibleRows(plan: Pruning, allowed: Allowed, rows: readonly Range[]): readonly Range[] {
  switch (plan.kind) {
    case 'and':
      return plan.terms.reduce((left, term) => possibleRows(term, allowed, left), rows);
    case 'or':
      return union(plan.terms.flatMap((term) => possibleRows(term, allowed, rows)));
    case 'leaf':
      return intersect(rows, allowed.get(plan.predicate) ?? []);
  }
}

/** A zone that several windows share counts in the one where it starts. */
function countSkipped(
  zones: readonly Zone[],
  window: Range,
  before: readonly Range[],
  after: readonly Range[],
): Skipped {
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
