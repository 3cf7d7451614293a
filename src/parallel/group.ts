import { transfer } from 'comlink';
import type { Grouping } from '../compute/group/plan.ts';
import { type HashOptions, hashBytes, MAX_ANSWER_BYTES, overHashRanges, shareOf } from '../compute/keys/hash-passes.ts';
import { overLimit } from '../errors.ts';
import { type JobRows, runOverParts } from './split.ts';
import type { PooledTable } from './table-handle.ts';
import type { Outcome, PassRequest, WireGroups } from './tasks/group.ts';

/** Workers that share out the rows may all find the same groups, which one must then merge. */
const PARTIAL_SHARE = 1 / 4;

/** The groups of each pass, for `groupedTable`. `passes` is from `group.check`. */
export async function groupOnPool(
  table: PooledTable,
  rows: JobRows,
  grouping: Grouping,
  passes: number,
  { signal, report, memoryLimit }: HashOptions = {},
): Promise<WireGroups[][]> {
  const total = rows.matches?.count ?? rows.numRows;
  const workers = table.poolSize;
  const maxBytes = (memoryLimit ?? hashBytes(workers)) / workers;
  const aloneBytes = memoryLimit ?? hashBytes(1);
  const found = Array.from({ length: passes }, (): WireGroups[] => []);
  let answerBytes = 0;

  function keep(pass: number, outcome: Outcome): number | undefined {
    if ('fullAfter' in outcome) return outcome.fullAfter / total;
    found[pass].push(outcome.groups);
    answerBytes += outcome.groups.buffers.reduce((sum, { byteLength }) => sum + byteLength, 0);
    if (answerBytes <= MAX_ANSWER_BYTES) return undefined;
    const what = pass > 0 ? 'different values' : 'groups';
    throw overLimit(
      `the ${what} would take more than ${MAX_ANSWER_BYTES / 2 ** 20} MiB`,
      'Filter the rows first, or group by fewer or coarser keys.',
    );
  }

  /** Gives the number of hash ranges that are needed after all, if the groups are too many for this. */
  async function byRows(request: PassRequest, advance: (share: number) => void): Promise<number> {
    const partial = { ...request, maxBytes: maxBytes * PARTIAL_SHARE };
    const outcomes = await runOverParts(table, rows, 'group.partial', partial, {
      signal,
      bytes: maxBytes,
      onEvent: (more) => advance(more / total),
    });
    const full = outcomes.find((outcome) => 'fullAfter' in outcome);
    if (full) {
      const budgets = (PARTIAL_SHARE * total) / full.fullAfter;
      // One worker needs no hash table for keys that come in order, and no sort after it.
      if (full.isAscending && budgets * maxBytes <= aloneBytes) return 1;
      return workers * Math.min(4, Math.ceil(budgets / workers));
    }
    const partials = outcomes.flatMap((outcome) => ('groups' in outcome ? outcome.groups : []));
    const input = transfer(
      { ...request, partials },
      partials.flatMap(({ buffers }) => buffers),
    );
    keep(request.pass, await table.queue('group.merge', input, { signal, bytes: maxBytes }));
    return 0;
  }

  const part = { index: 0, rows: { start: 0, end: rows.numRows }, matches: rows.matches?.blocks };
  for (const pass of found.keys()) {
    let done = 0;
    function advance(share: number): void {
      done += share;
      report?.((pass + done) / passes);
    }
    const request = { grouping, pass, maxBytes };
    const ranges = workers > 1 ? await byRows(request, advance) : 1;
    done = 0;
    await overHashRanges(ranges, workers, signal, async (hashes, own) => {
      const onEvent = (more: number): void => advance((shareOf(hashes) * more) / total);
      const bytes = shareOf(hashes) === 1 ? aloneBytes : maxBytes;
      const share = keep(
        pass,
        await table.queue(
          'group.range',
          { ...request, maxBytes: bytes, hashes, part },
          { signal: own, bytes, onEvent },
        ),
      );
      advance(-(share ?? 0) * shareOf(hashes));
      return share;
    });
  }
  return found;
}
