// The wheel, the mouse and fingers on the grid.

import { showPanel } from '../shell/panels.ts';
import { useView } from '../view/store.ts';
import { columnIndexAt } from './column-layout.ts';
import { followPointer } from './follow-pointer.ts';
import { currentGeometry, HEADER_HEIGHT } from './geometry.ts';
import { type CellIndex, revealFocus, scrollBy, select, selectRange, showCellMenu } from './navigation.ts';
import { clamp } from './scroll.ts';

/** A press that moves less than this many pixels is a click or a tap. */
const SLOP = 6;
/** A flick loses all but 1/e of its speed in this many milliseconds. */
const GLIDE_TIME = 325;
/** In pixels a millisecond. */
const LEAST_SPEED = 0.02;
/** A flick's speed is that of its last milliseconds. */
const FLICK_WINDOW = 100;

interface Point {
  readonly x: number;
  readonly y: number;
}

/** Calls `step` with the length of each frame until it returns false or `signal` aborts. */
function eachFrame(signal: AbortSignal, step: (elapsed: number) => boolean): void {
  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    if (!signal.aborted && step(now - (last ?? now - 16))) requestAnimationFrame(frame);
    last = now;
  });
}

/** From the corner where the row numbers meet the header. */
function pointIn(grid: HTMLElement, event: MouseEvent): Point {
  const { x, y } = grid.getBoundingClientRect();
  return { x: event.clientX - x - currentGeometry().gutter, y: event.clientY - y - HEADER_HEIGHT };
}

function cellAt({ x, y }: Point): CellIndex {
  const { layout, metrics, top, left } = currentGeometry();
  return {
    row: top.row + Math.floor((clamp(y, 0, metrics.height - 1) + top.offset) / metrics.rowHeight),
    column: columnIndexAt(layout, x < layout.fixedWidth ? x : Math.min(x, layout.viewWidth - 1) + left),
  };
}

function onWheel(event: WheelEvent): void {
  // With Ctrl the wheel zooms the page.
  if (event.ctrlKey) return;
  event.preventDefault();
  const { rowHeight, height } = currentGeometry().metrics;
  const unit = [1, rowHeight, height][event.deltaMode];
  const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
  if (event.shiftKey && dx === 0) scrollBy(dy, 0);
  else scrollBy(dx, dy);
}

/** A press on a row's number selects the row. */
function pressAt(point: Point, extend: boolean): void {
  const cell = cellAt(point);
  if (point.x >= 0) select(cell, extend);
  else if (extend) select({ ...cell, column: 0 }, true);
  else selectRange({ ...cell, column: Infinity }, { ...cell, column: 0 });
}

/** A drag extends the selection, and scrolls while it is held past an edge. */
function dragSelection(grid: HTMLElement, down: PointerEvent): void {
  const origin = pointIn(grid, down);
  const beyond = (value: number, size: number): number => value - clamp(value, 0, size);
  let point: Point | undefined;
  function extend(to: Point): void {
    pressAt({ x: origin.x < 0 ? origin.x : Math.max(0, to.x), y: to.y }, true);
  }

  pressAt(origin, down.shiftKey);
  const held = followPointer(down, {
    move(event) {
      const to = pointIn(grid, event);
      if (!point && Math.hypot(to.x - origin.x, to.y - origin.y) < SLOP) return;
      point = to;
      extend(to);
    },
    release: () => origin.x >= 0 && revealFocus(),
  });
  eachFrame(held, (elapsed) => {
    const { layout, metrics } = currentGeometry();
    if (!point) return true;
    const dx = origin.x < 0 ? 0 : beyond(point.x, layout.viewWidth);
    if (scrollBy((dx * elapsed) / 50, (beyond(point.y, metrics.height) * elapsed) / 50)) extend(point);
    return true;
  });
}

/** Scrolls ever slower, until it meets an edge or something else changes the view. */
function glide(startSpeed: number, scroll: (pixels: number) => boolean, interrupted: AbortSignal): void {
  let speed = startSpeed;
  let view = useView.getState();
  eachFrame(interrupted, (elapsed) => {
    speed *= Math.exp(-elapsed / GLIDE_TIME);
    const { top, selection } = useView.getState();
    const isUndisturbed = top.row === view.top.row && selection === view.selection;
    const goesOn = isUndisturbed && Math.abs(speed) > LEAST_SPEED && scroll(speed * elapsed);
    view = useView.getState();
    return goesOn;
  });
}

/** A finger moves the grid along one axis and lets it glide; `onTap` runs if it did not move. */
function pan(down: PointerEvent, interrupted: AbortSignal, onTap: () => void): void {
  let trail = [down];
  let axis: 'clientX' | 'clientY' | undefined;
  const scroll = (pixels: number): boolean => (axis === 'clientX' ? scrollBy(pixels, 0) : scrollBy(0, pixels));
  const recent = (now: number): PointerEvent[] => trail.filter((event) => now - event.timeStamp < FLICK_WINDOW);

  followPointer(down, {
    move(event) {
      const [dx, dy] = [Math.abs(event.clientX - down.clientX), Math.abs(event.clientY - down.clientY)];
      if (!axis && Math.hypot(dx, dy) < SLOP) return;
      axis ??= dx > dy ? 'clientX' : 'clientY';
      scroll(trail[trail.length - 1][axis] - event[axis]);
      trail = [...recent(event.timeStamp), event];
    },
    release(up) {
      if (!axis) return onTap();
      const [from = up] = recent(up.timeStamp);
      const speed = (from[axis] - up[axis]) / (up.timeStamp - from.timeStamp || 1);
      glide(speed, scroll, interrupted);
    },
  });
}

/** Rows that stay on screen during a jump are no longer where the view is, so they take no press. */
const isOnRow = (event: Event): boolean => !!(event.target as Element).closest('.grid-body:not(.former) .grid-row');

/** Returns the function that stops listening. */
export function listenToGestures(grid: HTMLElement): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  let lastPress = new AbortController();

  function onPointerDown(event: PointerEvent): void {
    lastPress.abort();
    lastPress = new AbortController();
    if (event.button !== 0 || !event.isPrimary || (event.target as Element).closest('.resizer')) return;
    const onRow = isOnRow(event);
    if (event.pointerType !== 'mouse') {
      pan(event, lastPress.signal, () => onRow && pressAt(pointIn(grid, event), false));
    } else if (onRow) dragSelection(grid, event);
  }

  function onContextMenu(event: MouseEvent): void {
    // The menu key raises this event too, after the grid has answered the key itself.
    if (event.target === grid || isOnRow(event)) event.preventDefault();
    if (isOnRow(event)) showCellMenu(cellAt(pointIn(grid, event)), event.clientX, event.clientY);
  }

  // The scrollbars lie beside the grid, and the wheel should work over them too.
  grid.parentElement?.addEventListener('wheel', onWheel, { signal, passive: false });
  grid.addEventListener('pointerdown', onPointerDown, { signal });
  grid.addEventListener('contextmenu', onContextMenu, { signal });
  grid.addEventListener('dblclick', (event) => isOnRow(event) && showPanel('inspector', true), { signal });
  return () => {
    lastPress.abort();
    listening.abort();
  };
}
