import { withMetadata } from '../../../arrow/fields.ts';
import { ParquetKey } from '../../../arrow/parquet-metadata.ts';
import { mapLeaves, type Node } from '../schema/nodes.ts';
import { isFromSpark, legacyCalendarOf } from './keys.ts';

/** Applies what Spark's keys say of dates and timestamps. The calendar's code loads only for a file that needs it. */
export async function applySparkKeys(nodes: readonly Node[], keyValues: Map<string, string>): Promise<readonly Node[]> {
  if (!isFromSpark(keyValues)) return nodes;
  const marked = mapLeaves(nodes, (leaf) => {
    if (leaf.conversion !== 'int96') return leaf;
    // Spark's timestamps are microseconds, so none of their digits is dropped.
    return { ...leaf, field: withMetadata(leaf.field, ParquetKey.int96, 'microseconds') };
  });
  const calendar = legacyCalendarOf(keyValues);
  return calendar ? (await import('./rebase.ts')).rebaseNodes(marked, calendar) : marked;
}
