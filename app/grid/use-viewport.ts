import type { Field } from 'apache-arrow';
import { type RefObject, useEffect, useLayoutEffect, useMemo, useState } from 'react';
import { isNumeric } from '../../src/values/type-label.ts';
import { useCellVersion } from '../cells/use-cell-version.ts';
import { useRows } from '../view/rows.ts';
import { fieldOf } from '../view/state.ts';
import type { RowRange } from '../worker/protocol.ts';
import { visibleColumns } from './column-layout.ts';
import { fitArrivals } from './fit.ts';
import { type Geometry, useScreen } from './geometry.ts';
import { listenToGestures } from './gestures.ts';
import type { DrawnColumn, DrawnColumns } from './Lanes.tsx';
import { keepingFocusInView } from './navigation.ts';
import { visibleRows } from './scroll.ts';

/** Columns on each side that are read before they show. */
const COLUMNS_AHEAD = 2;
const FIRST_WAIT_MILLIS = 120;

/** Tracks the element's size, listens to gestures on it and gives it the keyboard. */
export function useGridElement(ref: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const grid = ref.current;
    if (!grid) return undefined;
    const measure = (): void =>
      keepingFocusInView(() => useScreen.setState({ width: grid.clientWidth, height: grid.clientHeight }));
    const observer = new ResizeObserver(measure);
    observer.observe(grid);
    const stopListening = listenToGestures(grid);
    grid.focus({ preventScroll: true });
    return () => {
      observer.disconnect();
      stopListening();
    };
  }, [ref]);
}

interface Viewport {
  rows: RowRange;
  columns: DrawnColumns;
  /** How far the first scrolling column lies under the fixed ones. */
  tucked: number;
  version: number;
  /** No rows are drawn yet. */
  isWaiting: boolean;
}

/** Cells that come soon are drawn once, at their fitted widths, rather than as blanks that then fill and move. */
function useFirstWait(haveArrived: () => boolean): boolean {
  const [isWaiting, setWaiting] = useState(true);
  useLayoutEffect(() => {
    if (isWaiting && haveArrived()) setWaiting(false);
  });
  useEffect(() => {
    const timer = setTimeout(setWaiting, FIRST_WAIT_MILLIS, false);
    return () => clearTimeout(timer);
  }, []);
  return isWaiting;
}

/** The rows and columns on screen. It has their cells read, and their widths fitted as the cells arrive. */
export function useViewport({ layout, metrics, top, left }: Geometry, fields: readonly Field[]): Viewport {
  const { cells, count } = useRows();
  const version = useCellVersion(cells);
  const { start, end } = visibleRows(top, metrics);
  const { start: first, end: last } = visibleColumns(layout, left);

  const [columns, wanted] = useMemo(() => {
    const { columns: all, fixedCount } = layout;
    const draw = (from: number, to: number): DrawnColumn[] =>
      all.slice(from, to).map((placed) => ({ ...placed, isNumeric: isNumeric(fieldOf(fields, placed.column.source)) }));
    const drawn = { fixed: draw(0, fixedCount), scrolling: draw(first, last) };
    const before = all.slice(Math.max(fixedCount, first - COLUMNS_AHEAD), first);
    const inOrderOfNeed = [...drawn.fixed, ...all.slice(first, last + COLUMNS_AHEAD), ...before];
    return [drawn, inOrderOfNeed.map((placed) => placed.column)];
  }, [layout, first, last, fields]);

  // Until the grid has a size, it would only drop what is being read for it.
  const isMeasured = useScreen((screen) => screen.width > 0);
  useLayoutEffect(() => {
    if (isMeasured) cells.want(wanted, { start, end }, count);
  }, [isMeasured, cells, wanted, start, end, count]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new version means that cells have arrived.
  useLayoutEffect(() => fitArrivals(wanted, { start, end }), [wanted, start, end, version]);

  const drawn = [...columns.fixed, ...columns.scrolling];
  const isWaiting = useFirstWait(() => isMeasured && drawn.every(({ column }) => cells.cellAt(column, start)));

  const tucked = first < last ? Math.round(left + layout.fixedWidth - layout.columns[first].left) : 0;
  return { rows: { start, end: isWaiting ? start : end }, columns, tucked, version, isWaiting };
}
