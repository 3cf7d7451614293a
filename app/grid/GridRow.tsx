// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot lay out rows and columns that are not there.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus and names its active cell.

import { memo, type ReactElement, type ReactNode } from 'react';
import type { Cell } from '../cells/cell.ts';
import type { CellStore } from '../cells/cell-store.ts';
import { countText } from '../shell/count-text.ts';
import type { PlacedColumn } from './column-layout.ts';
import { VisibleText } from './VisibleText.tsx';

/** A column on screen, with the classes that its header and its cells share. */
export interface DrawnColumn extends PlacedColumn {
  readonly className: string;
}

export const cellId = (row: number, index: number): string => `cell-${row}-${index}`;

interface CellProps extends Partial<Cell> {
  id?: string;
  index: number;
  width: number;
  className: string;
  isSelected: boolean;
}

function contentOf({ kind, text = '' }: Partial<Cell>): ReactNode {
  if (kind === 'error') return 'unreadable';
  return kind === 'text' ? <VisibleText text={text} /> : text;
}

const GridCell = memo(function GridCell(props: CellProps): ReactElement {
  const { id, index, width, className, isSelected, kind, text, thumbnail } = props;
  return (
    <div
      role="gridcell"
      id={id}
      className={`grid-cell ${className}${id ? ' focus' : ''}`}
      style={{ width }}
      data-kind={kind ?? 'loading'}
      aria-colindex={index + 2}
      aria-selected={isSelected}
      aria-busy={kind ? undefined : true}
      title={kind === 'error' ? text : undefined}
    >
      {thumbnail && <img src={thumbnail} alt="Thumbnail" draggable={false} />}
      <span className="grid-text">{contentOf(props)}</span>
    </div>
  );
});

interface RowProps {
  row: number;
  originalRow: number;
  columns: readonly DrawnColumn[];
  cells: CellStore;
  /** Changes when cells arrive, so that the row is drawn again. */
  version: number;
  /** The first and last selected column in this row, or -1. */
  selectedFrom: number;
  selectedTo: number;
  focusIndex: number;
}

export const GridRow = memo(function GridRow(props: RowProps): ReactElement {
  const { row, originalRow, columns, cells, selectedFrom, selectedTo, focusIndex } = props;
  return (
    <div role="row" className="grid-row" aria-rowindex={row + 2}>
      <div role="rowheader" className={`grid-number${selectedFrom < 0 ? '' : ' current'}`} aria-colindex={1}>
        {countText(originalRow)}
      </div>
      {columns.map(({ column, index, width, className }) => (
        <GridCell
          key={column.id}
          id={index === focusIndex ? cellId(row, index) : undefined}
          index={index}
          width={width}
          className={className}
          isSelected={index >= selectedFrom && index <= selectedTo}
          {...cells.cellAt(column, row)}
        />
      ))}
    </div>
  );
});
