import type { Field } from 'apache-arrow';
import { type RefObject, useLayoutEffect, useMemo } from 'react';
import { isNumeric } from '../../src/values/type-label.ts';
import { useCellVersion } from '../cells/use-cell-version.ts';
import { useRows } from '../view/rows.ts';
import { fieldOf, type RowPosition } from '../view/state.ts';
import type { RowRange } from '../worker/protocol.ts';
import { visibleColumns } from './column-layout.ts';
import { fitArrivals } from './fit.ts';
import { type Geometry, useScreen } from './geometry.ts';
import { listenToGestures } from './gestures.ts';
import type { DrawnColumn, DrawnColumns } from './Lanes.tsx';
import { keepingFocusInView } from './navigation.ts';
import { visibleRows } from './scroll.ts';
import { useDrawnTop } from './use-drawn-top.ts';

/** Columns on each side that are read before they show. */
const COLUMNS_AHEAD = 2;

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
  top: RowPosition;
  rows: RowRange;
  columns: DrawnColumns;
  /** How far the first scrolling column lies under the fixed ones. */
  tucked: number;
  version: number;
  /** The view's own rows are not drawn yet. */
  isWaiting: boolean;
}

/** The rows and columns on screen. It has their cells read, and their widths fitted as the cells arrive. */
export function useViewport({ layout, metrics, top, left }: Geometry, fields: readonly Field[]): Viewport {
  const { cells, count } = useRows();
  const fits = useScreen((screen) => screen.fits);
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

  const shown = [...columns.fixed, ...columns.scrolling].map(({ column }) => column);
  const haveArrived = (): boolean => isMeasured && shown.every((column) => cells.has(column, { start, end }));
  const isFitted = shown.every(({ id, width }) => width !== undefined || fits.has(id));
  const drawn = useDrawnTop({ cells, top, isWhole: isFitted && haveArrived() }, end - start);
  const version = useCellVersion(cells, {
    awaited: drawn.isWaiting ? haveArrived : undefined,
    prepare: () => fitArrivals(wanted, { start, end }),
  });
  const mayFit = !drawn.isWaiting || haveArrived();
  // biome-ignore lint/correctness/useExhaustiveDependencies: other rows, as after a filter, may need other widths.
  useLayoutEffect(() => {
    if (mayFit) fitArrivals(wanted, { start, end });
  }, [mayFit, cells, wanted, start, end]);

  const tucked = first < last ? Math.round(left + layout.fixedWidth - layout.columns[first].left) : 0;
  const rows = drawn.top ? visibleRows(drawn.top, metrics) : { start, end: start };
  return { top: drawn.top ?? top, rows, columns, tucked, version, isWaiting: drawn.isWaiting };
}
