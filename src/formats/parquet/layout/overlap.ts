// The columns on which row groups overlap, so that their bounds do not help a filter.

import { DataType } from 'apache-arrow';
import { isVariant } from '../../../arrow/variant-field.ts';
import { DataError } from '../../../errors.ts';
import { yieldToEventLoop } from '../../../io/event-loop.ts';
import { valuesType } from '../../../paths/field.ts';
import { type ColumnPath, into, wholeColumn } from '../../../table/path.ts';
import { compareScalars } from '../../../table/scalar-order.ts';
import type { Scalar, Zone } from '../../../table/zone-maps.ts';
import { chunkOf } from '../chunk.ts';
import type { Group, ParquetFile } from '../file.ts';
import type { Leaf, Node } from '../schema/nodes.ts';
import { statisticsZones } from '../zone-maps/statistics.ts';

/** With fewer, there is little to skip in any order. */
const MIN_GROUPS = 3;

export interface SortableLeaf {
  readonly leaf: Leaf;
  readonly path: ColumnPath;
}

/** Those in which some range of values lies within the bounds of every row group. */
export async function findOverlaps(file: ParquetFile, signal?: AbortSignal): Promise<SortableLeaf[]> {
  const groups = file.groups.filter(({ stored }) => stored.numRows > 0);
  if (groups.length < MIN_GROUPS) return [];
  let shared: (SortableLeaf & { low?: Scalar; high?: Scalar })[] = file.nodes.flatMap((node, column) =>
    sortableLeaves(node, wholeColumn(column)),
  );
  for (const group of groups) {
    await yieldToEventLoop(signal);
    shared = shared.filter((range) => {
      const { min, max } = boundsIn(file, group, range.leaf);
      if (min === undefined || max === undefined) return false;
      if (range.low === undefined || compareScalars(min, range.low) > 0) range.low = min;
      if (range.high === undefined || compareScalars(range.high, max) > 0) range.high = max;
      return compareScalars(range.high, range.low) > 0;
    });
  }
  // Rows have only one order. Where the writer chose one and it shows, the other columns are bound to overlap.
  const sortedBy = groups[0].stored.sorting?.[0]?.column;
  const isSorted = sortedBy !== undefined && shared.every(({ leaf }) => leaf.column !== sortedBy);
  return isSorted ? [] : shared;
}

function sortableLeaves(node: Node, path: ColumnPath): SortableLeaf[] {
  if (node.kind === 'leaf') return DataType.isBool(valuesType(node.field)) ? [] : [{ leaf: node, path }];
  if (node.kind === 'list' || isVariant(node.field)) return [];
  return node.children.flatMap((child) => sortableLeaves(child, into(path, child.field.name)));
}

/** Those that a filter would trust. A damaged chunk has none. */
function boundsIn(file: ParquetFile, group: Group, leaf: Leaf): Pick<Zone, 'min' | 'max'> {
  try {
    const chunk = chunkOf(group.stored, leaf);
    const { minValue, maxValue } = chunk.meta.statistics?.() ?? {};
    // A filter widens a maximum that may have been cut, which would make one text look like a range.
    if (minValue && maxValue && compareScalars(minValue, maxValue) === 0) return {};
    return statisticsZones({ file, group, leaf, chunk })[0];
  } catch (error) {
    if (error instanceof DataError) return {};
    throw error;
  }
}
