import { blocksOf, type MatchBlock } from '../../src/query/matches/block.ts';
import { MatchSet } from '../../src/query/matches/match-set.ts';
import type { RowRange } from '../worker/protocol.ts';

/** Exactly the matches among some of the file's rows, as plain data. A worker makes a `MatchSet` of them again. */
export function blocksWithin(matches: MatchSet, { start, end }: RowRange): MatchBlock[] {
  return matches.blocks.flatMap((block) => {
    if (block.end <= start || block.start >= end) return [];
    if (block.start >= start && block.end <= end) return [block];
    const alone = new MatchSet([block]);
    const mask = new Uint8Array(block.end - block.start);
    for (const row of alone.select(alone.rank(start), alone.rank(end))) mask[row - block.start] = 1;
    return blocksOf(mask, block.start);
  });
}
