// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot lay out rows and columns that are not there.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus and names its active cell.

import { memo, type ReactElement, type ReactNode } from 'react';
import type { Cell } from '../cells/cell.ts';
import type { CellStore } from '../cells/cell-store.ts';
import { countText } from '../shell/count-text.ts';
import { type DrawnColumn, type DrawnColumns, Lanes } from './Lanes.tsx';
import { VisibleText } from './VisibleText.tsx';

export const cellId = (row: number, index: number): string => `cell-${row}-${index}`;

interface CellProps extends Partial<Cell> {
  id?: string;
  index: number;
  width: number;
  isNumeric: boolean;
  isSelected: boolean;
}

function contentOf({ kind, text = '' }: Partial<Cell>): ReactNode {
  if (kind === 'error') return 'unreadable';
  return kind === 'text' ? <VisibleText text={text} /> : text;
}

/** More than a digit takes in any system font, at the grid's size. */
const DIGIT_WIDTH = 9;

/** Clipping is much of a cell's cost to paint, and most numbers need none. */
function mayOverflow({ kind, text = '', width }: CellProps): boolean {
  return kind !== undefined && (kind !== 'number' || (text.length + 2) * DIGIT_WIDTH > width);
}

/** These never wrap or hold a picture, so they need no element within the cell, which would double its cost. */
const isBare = ({ kind }: CellProps): boolean => kind === undefined || kind === 'number' || kind === 'temporal';

const GridCell = memo(function GridCell(props: CellProps): ReactElement {
  const { id, index, width, isNumeric, isSelected, kind, text, thumbnail } = props;
  const clipped = mayOverflow(props) ? ' clipped' : '';
  return (
    <div
      role="gridcell"
      id={id}
      className={`grid-cell${isNumeric ? ' numeric' : ''}${id ? ' focus' : ''}${isBare(props) ? ` bare${clipped}` : ''}`}
      style={{ width }}
      data-kind={kind ?? 'loading'}
      aria-colindex={index + 2}
      aria-selected={isSelected}
      aria-busy={kind ? undefined : true}
      title={kind === 'error' ? text : undefined}
    >
      {isBare(props) ? (
        text
      ) : (
        <>
          {thumbnail && <img src={thumbnail} alt="Thumbnail" draggable={false} />}
          <span className={`grid-text${clipped}`}>{contentOf(props)}</span>
        </>
      )}
    </div>
  );
});

interface RowState {
  row: number;
  cells: CellStore;
  /** Changes when cells arrive, so that they are drawn again. */
  version: number;
  /** The first and last selected column in this row, or -1. */
  selectedFrom: number;
  selectedTo: number;
  focusIndex: number;
}

const Cells = memo(function Cells(props: RowState & { columns: readonly DrawnColumn[] }): ReactNode {
  const { row, columns, cells, selectedFrom, selectedTo, focusIndex } = props;
  return columns.map(({ column, index, width, isNumeric }) => (
    <GridCell
      key={column.id}
      id={index === focusIndex ? cellId(row, index) : undefined}
      index={index}
      width={width}
      isNumeric={isNumeric}
      isSelected={index >= selectedFrom && index <= selectedTo}
      {...cells.cellAt(column, row)}
    />
  ));
});

interface RowProps extends RowState {
  originalRow: number;
  columns: DrawnColumns;
  /** Within the grid's body. */
  y: number;
  tucked: number;
}

export const GridRow = memo(function GridRow({ originalRow, columns, y, tucked, ...state }: RowProps): ReactElement {
  const fixed = (
    <>
      <div role="rowheader" className={`grid-number${state.selectedFrom < 0 ? '' : ' current'}`} aria-colindex={1}>
        {countText(originalRow)}
      </div>
      <Cells columns={columns.fixed} {...state} />
    </>
  );
  return (
    <div role="row" className="grid-row" style={{ top: y }} aria-rowindex={state.row + 2}>
      <Lanes fixed={fixed} scrolling={<Cells columns={columns.scrolling} {...state} />} tucked={tucked} />
    </div>
  );
});
