// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot lay out rows and columns that are not there.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus and names its active cell.

import { isBadLinesField } from '../../../src/arrow/bad-lines.ts';
import { useMarks } from '../marks/marks.ts';
import './grid.css';
import './cell.css';
import { type CSSProperties, type ReactElement, useEffect, useMemo, useRef } from 'react';
import { hasVariant } from '../../../src/arrow/variant-field.ts';
import { useQueryStatus, useRows, useTab, useView } from '../../tab/context.ts';
import { fieldOf } from '../../tab/view/state.ts';
import { HEADER_HEIGHT, useGeometry } from '../../tab/viewport/geometry.ts';
import { selectedArea } from '../../tab/viewport/selected-area.ts';
import { GRID_ID } from '../../ui/focus.ts';
import { lazyPart } from '../../ui/lazy-part.tsx';
import { NoMatches } from '../filter/NoMatches.tsx';
import { ColumnHeader } from './ColumnHeader.tsx';
import { DamageBanner } from './DamageBanner.tsx';
import { cellId, GridRow } from './GridRow.tsx';
import { onGridKey } from './keys.ts';
import { closeMenus, useMenus } from './menus.ts';
import { type DrawnColumn, Panes } from './Panes.tsx';
import { Scrollbars } from './Scrollbars.tsx';
import { useActivity } from './use-activity.ts';
import { useJumpedRows } from './use-jumped-rows.ts';
import { useGridElement, useViewport } from './use-viewport.ts';

const CellMenu = lazyPart(() => import('./CellMenu.tsx'), 'CellMenu');
const ColumnMenu = lazyPart(() => import('./ColumnMenu.tsx'), 'ColumnMenu');

/** Rows lie at fixed places from an origin that seldom moves, so scrolling paints only those that are new. */
const ROWS_PER_ORIGIN = 1024;

const CORNER = (
  <div key="#" role="columnheader" className="grid-number" aria-colindex={1} aria-label="Row number">
    #
  </div>
);

function EmptyNote({ hasColumns }: { hasColumns: boolean }): ReactElement {
  const tab = useTab();
  const findPhase = useQueryStatus(({ find }) => find?.phase);
  if (hasColumns && findPhase) return <NoMatches phase={findPhase} />;
  if (hasColumns && tab.source.kind === 'comparison') return <p className="empty-note">No row differs.</p>;
  const lackOfColumns = tab.fields.length === 0 ? 'This file has no columns.' : 'Every column is hidden.';
  return <p className="empty-note">{hasColumns ? 'There are no rows.' : lackOfColumns}</p>;
}

export function Grid(): ReactElement {
  const tab = useTab();
  const element = useRef<HTMLDivElement>(null);
  useGridElement(element);
  const geometry = useGeometry();
  const { layout, metrics, gutter } = geometry;
  const { top, rows, columns, tucked, version, isWaiting, hasCells } = useViewport(geometry, tab.fields);
  const jumped = useJumpedRows(rows);
  const { cells, originalRow } = useRows();
  const { selection, rowHeight } = useView();
  const marks = useMarks();
  const awaitsOrder = useQueryStatus(({ sort }) => sort === 'reading');
  useActivity(awaitsOrder || isWaiting || !hasCells, geometry);
  const menuPlace = useMenus((menus) => menus.cell);
  const menuColumn = useMenus((menus) => menus.column);
  const mayHaveBadRows = useMemo(() => tab.fields.some((field) => hasVariant(field) || isBadLinesField(field)), [tab]);
  useEffect(() => () => closeMenus(tab), [tab]);

  const area = selectedArea(selection, layout);
  const focus = selection?.focus;
  const drawnColumns = [...columns.fixed, ...columns.scrolling];
  const focusIndex = drawnColumns.find(({ column }) => column.id === focus?.column)?.index ?? -1;
  const isFocusDrawn = focus && focusIndex >= 0 && focus.row >= rows.start && focus.row < rows.end;
  const error = drawnColumns.map(({ column }) => cells.errorIn(column, rows)).find(Boolean);
  const origin = top.row - (top.row % ROWS_PER_ORIGIN);
  const scrolled = Math.round((top.row - origin) * metrics.rowHeight + top.offset);
  const hasColumns = layout.columns.length > 0;
  const isEmpty = !hasColumns || metrics.count === 0;
  const sizes = {
    '--gutter': `${gutter}px`,
    '--header-height': `${HEADER_HEIGHT}px`,
    '--row-height': `${metrics.rowHeight}px`,
  };

  function drawHeader(drawn: DrawnColumn): ReactElement {
    return (
      <ColumnHeader
        key={drawn.column.id}
        drawn={drawn}
        field={fieldOf(tab.fields, drawn.column.source)}
        isCurrent={!!area && drawn.index >= area.left && drawn.index <= area.right}
        isDamaged={!!cells.errorIn(drawn.column, rows)}
      />
    );
  }

  function drawRow(row: number): ReactElement {
    const selected = area && row >= area.top && row <= area.bottom ? area : undefined;
    return (
      <GridRow
        key={row - jumped}
        row={row}
        originalRow={originalRow(row)}
        isMarked={marks.has(originalRow(row))}
        columns={columns}
        y={(row - origin) * metrics.rowHeight}
        tucked={tucked}
        cells={cells}
        version={version}
        selectedFrom={selected?.left ?? -1}
        selectedTo={selected?.right ?? -1}
        focusIndex={row === focus?.row ? focusIndex : -1}
      />
    );
  }

  return (
    <>
      <div className="grid-frame" style={sizes as CSSProperties}>
        <div
          ref={element}
          id={GRID_ID}
          role="grid"
          className={`grid ${rowHeight}${mayHaveBadRows ? ' with-bad-rows' : ''}`}
          tabIndex={0}
          aria-label={tab.name}
          aria-rowcount={metrics.count + 1}
          aria-colcount={layout.columns.length + 1}
          aria-multiselectable="true"
          aria-readonly="true"
          aria-activedescendant={isFocusDrawn ? cellId(focus.row, focusIndex) : undefined}
          onKeyDown={(event) => onGridKey(tab, event)}
        >
          <div role="row" className="grid-header" aria-rowindex={1}>
            <Panes
              fixed={[CORNER, ...columns.fixed.map(drawHeader)]}
              scrolling={columns.scrolling.map(drawHeader)}
              tucked={tucked}
            />
          </div>
          {!isEmpty && (
            <div
              role="rowgroup"
              className={isWaiting ? 'grid-body former' : 'grid-body'}
              aria-busy={awaitsOrder || isWaiting || undefined}
              style={{ transform: `translateY(${-scrolled}px)` }}
            >
              {Array.from({ length: rows.end - rows.start }, (_, index) => drawRow(rows.start + index))}
            </div>
          )}
        </div>
        {isEmpty && <EmptyNote hasColumns={hasColumns} />}
        <Scrollbars geometry={geometry} />
      </div>
      <DamageBanner error={error} />
      {menuColumn !== undefined && <ColumnMenu key={menuColumn} id={menuColumn} />}
      {menuPlace && <CellMenu place={menuPlace} />}
    </>
  );
}
