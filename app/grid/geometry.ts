// The view's state laid out on this screen.

import { create } from 'zustand';
import { useExtent } from '../file/extent.ts';
import { useFile } from '../file/store.ts';
import { countText } from '../shell/count-text.ts';
import { useRows } from '../view/rows.ts';
import { ROW_HEIGHTS, type RowPosition, shownColumns } from '../view/state.ts';
import { useView } from '../view/store.ts';
import { type ColumnLayout, clampLeft, layOutColumns } from './column-layout.ts';
import { clampPosition, type RowMetrics } from './scroll.ts';

export const HEADER_HEIGHT = 86;
export const UNMEASURED_WIDTH = 128;
/** A column is no narrower than its chart needs, unless the user makes it so. */
const CHART_WIDTH = 96;

/** A width that suits a column's values, and the length of the longest of them. */
export interface Fit {
  readonly width: number;
  readonly chars: number;
}

/** What depends on the screen and its fonts, and so is no part of the view's state. */
interface Screen {
  readonly width: number;
  readonly height: number;
  readonly fits: ReadonlyMap<string, Fit>;
}

export const useScreen = create<Screen>(() => ({ width: 0, height: 0, fits: new Map() }));

useFile.subscribe((now, before) => {
  if (now.file !== before.file) useScreen.setState({ fits: new Map() });
});

export interface Geometry {
  /** The width of the row numbers. */
  readonly gutter: number;
  readonly layout: ColumnLayout;
  readonly metrics: RowMetrics;
  /** The view's position, kept within the rows and columns that there are. */
  readonly top: RowPosition;
  readonly left: number;
}

let laidOut: { inputs: unknown[]; layout: ColumnLayout } | undefined;

/** Scrolling changes none of the layout's inputs, so thousands of columns are not placed again for each frame. */
function currentLayout(viewWidth: number): ColumnLayout {
  const { columns } = useView.getState();
  const { fits } = useScreen.getState();
  const inputs = [columns, fits, viewWidth];
  if (!laidOut?.inputs.every((input, index) => input === inputs[index])) {
    const layout = layOutColumns(
      shownColumns(columns),
      (column) => column.width ?? Math.max(CHART_WIDTH, fits.get(column.id)?.width ?? UNMEASURED_WIDTH),
      viewWidth,
    );
    laidOut = { inputs, layout };
  }
  return laidOut.layout;
}

export function currentGeometry(): Geometry {
  const view = useView.getState();
  const { width, height } = useScreen.getState();
  const lastRow = useExtent.getState().numRows - 1;
  const gutter = Math.max(44, 20 + Math.ceil(7.2 * countText(lastRow).length));
  const layout = currentLayout(Math.max(0, width - gutter));
  const metrics = {
    count: useRows.getState().count,
    rowHeight: ROW_HEIGHTS[view.rowHeight],
    height: Math.max(0, height - HEADER_HEIGHT),
  };
  return { gutter, layout, metrics, top: clampPosition(view.top, metrics), left: clampLeft(view.left, layout) };
}

export function useGeometry(): Geometry {
  useView();
  useScreen();
  useRows();
  return currentGeometry();
}
