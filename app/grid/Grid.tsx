// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot lay out rows and columns that are not there.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus and names its active cell.

import './grid.css';
import './cell.css';
import { type CSSProperties, type ReactElement, useEffect, useMemo, useRef } from 'react';
import { hasVariant } from '../../src/variant/field.ts';
import { closeCellMenu, useCellMenu } from '../cells/menu-store.ts';
import type { OpenFile } from '../file/store.ts';
import { NoMatches } from '../filter/NoMatches.tsx';
import { useQueryStatus } from '../query/status.ts';
import { Lazily } from '../shell/Lazily.tsx';
import { lazyPart } from '../shell/lazy-part.ts';
import { useRows } from '../view/rows.ts';
import { fieldOf } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { ColumnHeader } from './ColumnHeader.tsx';
import { DamageBanner } from './DamageBanner.tsx';
import { cellId, GridRow } from './GridRow.tsx';
import { HEADER_HEIGHT, useGeometry } from './geometry.ts';
import { onGridKey } from './keys.ts';
import { type DrawnColumn, Lanes } from './Lanes.tsx';
import { GRID_ID } from './navigation.ts';
import { Scrollbars } from './Scrollbars.tsx';
import { selectedArea } from './selected-area.ts';
import { useJumpedRows } from './use-jumped-rows.ts';
import { useGridElement, useViewport } from './use-viewport.ts';

const CellMenu = lazyPart(() => import('../cells/CellMenu.tsx'), 'CellMenu');

/** Rows lie at fixed places from an origin that seldom moves, so scrolling paints only those that are new. */
const ROWS_PER_ORIGIN = 1024;

const CORNER = (
  <div key="#" role="columnheader" className="grid-number" aria-colindex={1} aria-label="Row number">
    #
  </div>
);

function EmptyNote({ file, hasColumns }: { file: OpenFile; hasColumns: boolean }): ReactElement {
  const findPhase = useQueryStatus(({ find }) => find?.phase);
  if (hasColumns && findPhase) return <NoMatches phase={findPhase} />;
  const lackOfColumns = file.fields.length === 0 ? 'This file has no columns.' : 'Every column is hidden.';
  return <p className="grid-note">{hasColumns ? 'There are no rows.' : lackOfColumns}</p>;
}

export function Grid({ file }: { file: OpenFile }): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  useGridElement(element);
  const geometry = useGeometry();
  const { layout, metrics, gutter } = geometry;
  const { top, rows, columns, tucked, version, isWaiting } = useViewport(geometry, file.fields);
  const jumped = useJumpedRows(rows);
  const { cells, originalRow } = useRows();
  const { selection, rowHeight } = useView();
  const awaitsOrder = useQueryStatus(({ sort }) => sort?.phase === 'reading');
  const menuPlace = useCellMenu((menu) => menu.place);
  const hasVariants = useMemo(() => file.fields.some(hasVariant), [file]);
  useEffect(() => closeCellMenu, []);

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
        field={fieldOf(file.fields, drawn.column.source)}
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
          className={`grid ${rowHeight}${hasVariants ? ' with-variants' : ''}`}
          tabIndex={0}
          aria-label={file.name}
          aria-rowcount={metrics.count + 1}
          aria-colcount={layout.columns.length + 1}
          aria-multiselectable="true"
          aria-readonly="true"
          aria-activedescendant={isFocusDrawn ? cellId(focus.row, focusIndex) : undefined}
          onKeyDown={onGridKey}
        >
          <div role="row" className="grid-header" aria-rowindex={1}>
            <Lanes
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
        {isEmpty && <EmptyNote file={file} hasColumns={hasColumns} />}
        <Scrollbars geometry={geometry} />
      </div>
      <DamageBanner error={error} onRetry={() => cells.retry()} />
      {menuPlace && (
        <Lazily>
          <CellMenu file={file} place={menuPlace} />
        </Lazily>
      )}
    </>
  );
}
