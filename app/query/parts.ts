import { splitRows } from '../jobs/parts.ts';
import type { RowRange, TableExtent } from '../worker/protocol.ts';

export interface SearchPart extends RowRange {
  /** Whether it is a later piece of a row group. The first piece reports that the group was skipped. */
  readonly continuesGroup: boolean;
}

/** As `splitRows`, but a part that starts within a row group does not go past its end. */
export function searchParts(extent: Pick<TableExtent, 'numRows' | 'boundaries'>, count: number): SearchPart[] {
  return splitRows(extent, count).flatMap(({ start, end }) => {
    const cut = start === 0 ? 0 : Math.min(end, extent.boundaries.find((row) => row >= start) ?? end);
    const pieces = [
      { start, end: cut, continuesGroup: true },
      { start: cut, end, continuesGroup: false },
    ];
    return pieces.filter((piece) => piece.start < piece.end);
  });
}
