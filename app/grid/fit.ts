// Column widths that suit the values.

import { typeLabel } from '../../src/values/type-label.ts';
import type { Cell } from '../cells/cell.ts';
import { changeColumns } from '../view/column-actions.ts';
import { useRows } from '../view/rows.ts';
import { fieldOf, ROW_HEIGHTS, type ViewColumn } from '../view/state.ts';
import { useView } from '../view/store.ts';
import type { RowRange } from '../worker/protocol.ts';
import { currentGeometry, type Fit, useScreen } from './geometry.ts';
import { keepingFocusInView } from './navigation.ts';
import { clamp, visibleRows } from './scroll.ts';

const LEAST_WIDTH = 48;
const MOST_WIDTH = 1600;
/** Text and nested values get no more than this unless the user asks. */
const MODEST_WIDTH = 280;
/** Room for a few values after a vector's dimension and norm. */
const VECTOR_WIDTH = 400;
const PADDING = 23;
const MENU_BUTTON = 14;
/** Room for the thumbnail of the tallest row. */
const THUMBNAIL = ROW_HEIGHTS.tall + 4;
const SAMPLE_ROWS = 60;
/** Glyphs differ in width, so more than the one longest text is measured. */
const CANDIDATES = 4;

/** Part of a number or a time is of no use. */
const isIndivisible = ({ kind }: Cell): boolean => kind === 'number' || kind === 'temporal' || kind === 'uuid';

const isVector = ({ kind }: Cell): boolean => kind === 'vector';

/** About as long as what the cell shows: the mark of a line break is two characters wide. */
function shownText({ kind, text }: Cell): string {
  // One bad line should not widen every column: its text runs on over its neighbours.
  return kind === 'error' || kind === 'invalid' ? 'unreadable' : text.replace(/[\r\n]/g, '__');
}

const outgrows = (cell: Cell, fit: Fit): boolean =>
  (isIndivisible(cell) || fit.width < MODEST_WIDTH) && shownText(cell).length > fit.chars;

function cellsIn(column: ViewColumn, { start, end }: RowRange): Cell[] {
  const { cells } = useRows.getState();
  return Array.from({ length: end - start }, (_, index) => cells.cellAt(column, start + index) ?? []).flat();
}

/** A canvas cannot measure tabular digits, so the texts are laid out for real, all in one pass. */
function measure(samples: ReadonlyMap<ViewColumn, Cell[]>, mostWidth: number): Map<string, Fit> {
  const { fields } = useRows.getState().cells;
  const ruler = Object.assign(document.createElement('div'), { className: 'grid-ruler' });
  function line(className: string, textContent: string): HTMLElement {
    return ruler.appendChild(Object.assign(document.createElement('div'), { className, textContent }));
  }
  const probes = [...samples].map(([column, cells]) => {
    const field = fieldOf(fields, column.source);
    const texts = cells.map(shownText).sort((a, b) => b.length - a.length);
    const values = line('', texts.slice(0, CANDIDATES).join('\n'));
    const [name, type] = [line('grid-name', field.name), line('grid-type', typeLabel(field))];
    return { id: column.id, cells, chars: texts[0]?.length ?? 0, values, name, type };
  });
  document.body.append(ruler);
  const fits = probes.map(({ id, cells, chars, values, name, type }): [string, Fit] => {
    const heading = Math.min(mostWidth, PADDING + Math.max(name.offsetWidth + MENU_BUTTON, type.offsetWidth));
    const content = PADDING + values.offsetWidth + (cells.some((cell) => cell.thumbnail) ? THUMBNAIL : 0);
    const most = cells.some(isIndivisible) ? MOST_WIDTH : Math.max(mostWidth, cells.some(isVector) ? VECTOR_WIDTH : 0);
    return [id, { width: clamp(Math.max(heading, content), 72, most), chars }];
  });
  ruler.remove();
  return new Map(fits);
}

/** Gives columns their first width once their values are here, and widens those whose values have outgrown it. */
export function fitArrivals(columns: readonly ViewColumn[], rows: RowRange): void {
  const { fits } = useScreen.getState();
  const samples = new Map<ViewColumn, Cell[]>();
  for (const column of columns) {
    if (column.width !== undefined) continue;
    const fit = fits.get(column.id);
    const cells = cellsIn(column, fit ? rows : { start: rows.start, end: rows.start + SAMPLE_ROWS });
    const isDue = fit ? cells.some((cell) => outgrows(cell, fit)) : cells.length > 0 || useRows.getState().count === 0;
    if (isDue) samples.set(column, cells);
  }
  if (samples.size === 0) return;

  const { layout, left } = currentGeometry();
  const next = new Map(fits);
  let grownBehind = 0;
  for (const [id, { width, chars }] of measure(samples, MODEST_WIDTH)) {
    const fit = { width: Math.max(width, fits.get(id)?.width ?? 0), chars };
    const placed = layout.byId.get(id);
    if (placed && !placed.isFixed && placed.left < left + layout.fixedWidth) grownBehind += fit.width - placed.width;
    next.set(id, fit);
  }
  const isAtEnd = left > 0 && left === layout.totalWidth - layout.viewWidth;
  keepingFocusInView(() => {
    useScreen.setState({ fits: next });
    // What the user is looking at stays where it is.
    useView.setState({ left: isAtEnd ? currentGeometry().layout.totalWidth : left + grownBehind });
  });
}

/** Makes a column as wide as its values on screen, up to the width of the grid. */
export function fitColumn(column: ViewColumn): void {
  const { top, metrics, layout } = currentGeometry();
  const samples = new Map([[column, cellsIn(column, visibleRows(top, metrics))]]);
  const mostWidth = Math.max(MODEST_WIDTH, layout.viewWidth - layout.fixedWidth);
  changeColumns([column.id], { width: measure(samples, mostWidth).get(column.id)?.width });
}

export function resizeColumn(id: string, width: number): void {
  changeColumns([id], { width: clamp(Math.round(width), LEAST_WIDTH, MOST_WIDTH) });
}
